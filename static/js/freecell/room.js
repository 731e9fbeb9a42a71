// How many cards can move as one, by the server's count.

/** @import { View } from "./board.js" */

import { all } from "../web/dom.js";
import { fill } from "../web/text.js";

/** @param {View} view */
export function sayRoom({ can_move: most, can_move_to_empty: fewer }) {
  const template =
    fewer === null
      ? gettext("Cards that can move at once: %(most)s.")
      : gettext("Cards that can move at once: %(most)s, or %(fewer)s into an empty column.");
  return fill(template, { most, fewer: fewer ?? 0 });
}

/** @param {View} view */
export function showRoom(view) {
  for (const figure of all("#room")) {
    const fewer = view.can_move_to_empty;
    const text = fewer === null ? `${view.can_move}` : `${view.can_move} (${fewer})`;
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
