// In training: the waste and the stock, card by card, and the hidden cards for a screen reader.

import { cardChip } from "../cards/faces.js";
import { cardName } from "../cards/names.js";
import { all, create } from "../web/dom.js";
import { fill } from "../web/text.js";

/** @typedef {{tableau: string[][], stock: string[], waste: string[]}} Open */

/**
 * @param {Open} open
 * @param {number} draw
 */
export function showOpenCards(open, draw) {
  for (const panel of all("#open-cards")) {
    panel.dataset.draws = String(draw);
    panel.replaceChildren(
      ...turns(gettext("Waste:"), open.waste, draw),
      ...turns(gettext("Stock:"), open.stock, draw),
      create("p", "visually-hidden", hiddenCards(open)),
    );
  }
}

/** @param {Open} open */
export function readOpenCards(open) {
  const stock = fill(gettext("Next from the stock: %(cards)s."), { cards: names(open.stock) });
  return [hiddenCards(open), open.stock.length ? stock : ""].join(" ");
}

/**
 * The cards in the order that they are turned, grouped as they come.
 * @param {string} label
 * @param {string[]} codes
 * @param {number} draw
 */
function turns(label, codes, draw) {
  const groups = Map.groupBy(codes, (_, index) => Math.floor(index / draw)).values();
  const drawn = [...groups].map((group) => create("span", "turn", ...group.map(cardChip)));
  drawn[0]?.prepend(create("span", "label", label));
  return drawn;
}

/** @param {Open} open */
function hiddenCards({ tableau }) {
  const template = gettext("Hidden in column %(number)s, the nearest first: %(cards)s.");
  return tableau
    .flatMap((codes, index) =>
      codes.length ? fill(template, { number: index + 1, cards: names(codes.toReversed()) }) : [],
    )
    .join(" ");
}

/** @param {string[]} codes */
function names(codes) {
  return codes.map(cardName).join(", ");
}
