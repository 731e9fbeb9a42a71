// The cards that the piles themselves can't show, for a viewer who may know them.

/** @import { Laid, Pile } from "./piles.js" */

import { all, create, one } from "../web/dom.js";
import { fill } from "../web/text.js";
import { cardChip } from "./faces.js";
import { cardNames } from "./names.js";
import { hiddenIn } from "./speech.js";

/**
 * Lists the stock: in training with the waste, above the table, and in a replay at its foot.
 * @param {HTMLElement} root
 * @param {Laid} table
 */
export function showOpenCards(root, { piles, open }) {
  const [stock, waste] = ["stock", "waste"].map((role) => piles.find((pile) => pile.role === role));
  for (const panel of open ? all("#open-cards") : []) {
    panel.toggleAttribute("data-singly", stock?.together === 1);
    panel.replaceChildren(
      ...turns(gettext("Waste:"), waste),
      ...turns(gettext("Stock:"), stock),
      create("p", "visually-hidden", hiddenCards(piles)),
    );
  }
  const [list, codes] = [one(".stock-order", root), (!open && stock?.order) || []];
  if (list.hidden && !codes.length) return;
  list.hidden = !codes.length;
  list.replaceChildren(gettext("Stock:"), ...codes.map(cardChip));
}

/** @param {Pile[]} piles */
export function readOpenCards(piles) {
  const cards = cardNames(piles.find(({ role }) => role === "stock")?.order ?? []);
  const stock = cards && fill(gettext("Next from the stock: %(cards)s."), { cards });
  return `${hiddenCards(piles)} ${stock}`;
}

/**
 * A pile's cards in the order that they are turned, grouped as they come.
 * @param {string} label
 * @param {Partial<Pile>} [pile]
 */
function turns(label, { order = [], together = 1 } = {}) {
  const groups = Map.groupBy(order, (_, index) => Math.floor(index / together)).values();
  const drawn = [...groups].map((group) => create("span", "turn", ...group.map(cardChip)));
  drawn[0]?.prepend(create("span", "label", label));
  return drawn;
}

/** @param {Pile[]} piles */
function hiddenCards(piles) {
  const template = gettext("Hidden in column %(number)s, the nearest first: %(cards)s.");
  return piles
    .flatMap((pile) => {
      const codes = hiddenIn(pile).map(({ code }) => code);
      const cards = cardNames(codes.toReversed());
      return cards ? fill(template, { number: pile.id, cards }) : [];
    })
    .join(" ");
}
