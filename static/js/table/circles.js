// Offers a hint to a player who keeps coming back to the same position.

import { all } from "../web/dom.js";
import { showState } from "./notice.js";

/** A first return may be no more than a look through the stock. */
const VISITS = 3;

/** @type {Map<string, number>} */
const visits = new Map();
let isOffered = false;

/** Starts counting again, as going back or following a hint is not going in circles. */
export function forgetVisits() {
  visits.clear();
  if (isOffered) showState(null);
  isOffered = false;
}

/**
 * Counts a visit to the position that a move has just left.
 * @param {BoardMessage} before
 * @param {BoardMessage} now
 */
export function watchForCircles(before, now) {
  const [left, reached] = [before, now].map(({ view }) => JSON.stringify(view));
  visits.set(left, (visits.get(left) ?? 0) + 1);
  const [hint] = all('.tool[data-command="hint"]');
  isOffered =
    !!hint &&
    now.status === "playing" &&
    !now.stuck &&
    !now.training?.undos &&
    (visits.get(reached) ?? 0) + 1 >= VISITS;
  if (isOffered)
    showState(gettext("Going in circles?"), [gettext("Show a hint"), () => hint.click()]);
}
