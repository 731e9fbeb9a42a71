// The race that this page is about, and the server's clock.

import { follow } from "../socket/feed.js";
import { embedded, one } from "../web/dom.js";

export const racePath = one("[data-race]").dataset.race ?? "";
/** The bare path leads on to a rematch. */
export const resultsPath = `${racePath}?results`;

/** The server's clock less this device's. A message can only arrive late, so the largest is best. */
let clockOffset = Number.NEGATIVE_INFINITY;

/** @param {string | null} moment As the server writes it. */
export function secondsUntil(moment) {
  return (Date.parse(moment ?? "") - Date.now() - clockOffset) / 1000;
}

/**
 * Calls `changed` at once, and after each change.
 * @param {(race: RaceMessage, before: RaceMessage) => void} changed
 * @param {{table?: (table: Picture & {seat: number}) => void, ended?: () => void, query?: string}} [more]
 */
export function followRace(changed, { table, ended = () => location.reload(), query = "" } = {}) {
  /** @type {RaceMessage} */
  let latest = embedded("race");
  /** @param {RaceMessage} race */
  const take = (race) => {
    clockOffset = Math.max(clockOffset, Date.parse(race.now) - Date.now());
    const before = latest;
    latest = race;
    changed(race, before);
  };
  take(latest);
  const listener = {
    message: (/** @type {Opaque} */ message) => ("seats" in message ? take : table)?.(message),
    ended,
    online(/** @type {boolean} */ isOnline) {
      document.querySelector("#feed-offline")?.toggleAttribute("hidden", isOnline);
    },
  };
  follow(racePath, listener, table ? `tables=1&${query}` : query);
}

/**
 * @param {RaceSeat} seat
 */
export function nameOf({ name, you }) {
  return you ? gettext("You") : name;
}
