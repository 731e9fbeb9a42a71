// How many cards can move as one, by the server's count.

/** @import { View } from "./board.js" */

import { RANKS } from "../cards/names.js";
import { all } from "../web/dom.js";
import { fill } from "../web/text.js";

/**
 * The server's two figures, which go no higher than a run can be long. The second is null unless
 * it is lower.
 * @param {View} view
 */
function roomIn(view) {
  const most = Math.min(view.can_move, RANKS.length);
  const fewer = view.can_move_to_empty ?? most;
  return { most, fewer: fewer < most ? fewer : null };
}

/** @param {View} view */
export function sayRoom(view) {
  const { most, fewer } = roomIn(view);
  const template =
    fewer === null
      ? gettext("Cards that can move at once: %(most)s.")
      : gettext("Cards that can move at once: %(most)s, or %(fewer)s into an empty column.");
  return fill(template, { most, fewer: fewer ?? 0 });
}

/** @param {View} view */
export function showRoom(view) {
  for (const figure of all("#room")) {
    const { most, fewer } = roomIn(view);
    const text = fewer === null ? `${most}` : `${most} (${fewer})`;
    if (figure.textContent !== text) figure.textContent = text;
    figure.title = sayRoom(view);
  }
}

/**
 * Says so if this card heads a run that is longer than can move.
 * @param {View} view
 * @param {string} code
 */
export function whyTooLong(view, code) {
  const column = view.tableau.find(({ cards }) => cards.includes(code));
  if (!column) return null;
  const size = column.cards.length - column.cards.indexOf(code);
  const isRun = size <= (column.runs.at(-1) ?? 0);
  if (!isRun || size <= (view.can_move_to_empty ?? view.can_move)) return null;
  const problem = gettext("Not enough room for a run of %(size)s cards.");
  return `${fill(problem, { size })} ${sayRoom(view)}`;
}
