// Spider's stock, which deals a card on each column.

/** @import { Laid, Stock } from "../cards/piles.js" */

import { cardNames } from "../cards/names.js";
import { emptyPileName } from "../cards/speech.js";
import { pileOf } from "../cards/surface.js";
import { all, one, setAttribute } from "../web/dom.js";
import { fill } from "../web/text.js";

/** @type {Stock} */
export const stock = {
  keys: { d: "draw" },
  nameMove: () => gettext("Draw"),

  describeMove(_, after) {
    const cards = cardNames(columnsOf(after).map(({ cards }) => cards.at(-1)?.code ?? null));
    return fill(gettext("Drew. The columns end in %(cards)s."), { cards });
  },

  label(table) {
    const count = drawsLeft(table);
    const template = ngettext("Stock, %(count)s draw left", "Stock, %(count)s draws left", count);
    return count ? fill(template, { count }) : emptyPileName(table.piles[0]);
  },

  predict(table) {
    if (!drawsLeft(table)) return null;
    for (const { cards } of columnsOf(table)) cards.push(...table.piles[0].cards.splice(-1));
    return table;
  },

  decorate(slot, table) {
    const count = drawsLeft(table);
    setAttribute(pileOf(slot), "data-draws", count ? String(count) : null);
    // Each draw is another control, so that a double tap makes only one.
    setAttribute(slot, "data-meaning", `draw ${count}`);
  },
};

/**
 * Shows what a refused draw is waiting for. The marks go as a hint's do, at the next move.
 * @param {HTMLElement} root
 */
export function pointAtEmptyColumns(root) {
  if (!one(".stock", root).dataset.draws) return;
  for (const slot of all(".column .slot:last-child", root)) slot.classList.add("hinted");
}

/** @param {Laid} table */
function columnsOf({ piles }) {
  return piles.filter(({ role }) => role === "column");
}

/** @param {Laid} table */
function drawsLeft(table) {
  return table.piles[0].cards.length / columnsOf(table).length;
}
