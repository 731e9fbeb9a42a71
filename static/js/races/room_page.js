// A room that waits: who is there, and whether this visitor may start it.

import { announce } from "../web/announce.js";
import { all, create, one, setText } from "../web/dom.js";
import { fill } from "../web/text.js";
import { followRace } from "./follow.js";

const list = one("#seats");
/** The race before this one was still under way, so this one can't start. */
const isEarly = "isEarly" in list.dataset;
let shown = "";

followRace((race, before) => {
  const arrivals = race.seats.filter(({ seat }) => !before.seats.some((old) => old.seat === seat));
  if (race.status !== "waiting" || (isEarly && arrivals.length)) return location.reload();
  const own = race.seats.find(({ you }) => you);
  const host = race.seats.find((seat) => seat.host);
  const isFull = race.seats.length >= Number(list.dataset.most);
  /** @type {Record<string, boolean>} */
  const holds = {
    seated: !!own,
    host: !!own?.host && !isEarly,
    "host with room": !!own?.host && !isFull && !isEarly,
    waiting: !!own && !own.host && !isEarly,
    welcome: !own && !isFull,
    "shut out": !own && isFull,
  };
  for (const part of all("[data-when]")) part.hidden = !holds[part.dataset.when ?? ""];
  const waitsFor = gettext("Waiting for %(name)s to start the race.");
  setText(one("#waits-for"), host ? fill(waitsFor, { name: host.name }) : "");
  for (const { name } of arrivals) announce(fill(gettext("%(name)s has joined."), { name }));
  const latest = JSON.stringify(race.seats);
  if (latest !== shown) list.replaceChildren(...race.seats.map((seat) => row(seat, holds.host)));
  shown = latest;
});

/**
 * @param {RaceSeat} seat
 * @param {boolean} isHost
 */
function row({ seat, name, you, bot, host, away, wins }, isHost) {
  const marks = [
    you && gettext("you"),
    host && gettext("starts the race"),
    away && gettext("away"),
    wins && fill(ngettext("%(count)s win", "%(count)s wins", wins), { count: wins }),
  ];
  const badges = marks.flatMap((mark) => (mark ? [create("span", "badge", mark)] : []));
  const item = create("li", away ? "away" : "", create("strong", "", name), ...badges);
  if (bot && isHost) {
    const remove = create("button", "button", gettext("Remove"));
    remove.setAttribute("form", "remove-bot");
    item.append(Object.assign(remove, { name: "remove", value: String(seat) }));
  }
  return item;
}
