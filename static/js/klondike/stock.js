// Klondike's stock, which turns cards onto the waste and takes them back.

/** @import { Stock } from "../cards/piles.js" */

import { faceDown } from "../cards/piles.js";
import { emptyPileName, upNames } from "../cards/speech.js";
import { pileOf } from "../cards/surface.js";
import { one, setAttribute, setText } from "../web/dom.js";
import { fill, signed } from "../web/text.js";

/** @type {Stock} */
export const stock = {
  keys: { d: "draw" },
  nameMove: ({ view }) => (view.stock ? gettext("Draw") : gettext("Waste put back")),

  describeMove(before, { view, piles: [, waste] }) {
    const cards = upNames(waste.cards.slice(view.stock - before.view.stock));
    return cards ? fill(gettext("Drew %(cards)s."), { cards }) : `${stock.nameMove(before)}.`;
  },

  label({ piles: [pile, waste], notes: { recycle_points: points, passes_left: passes } }) {
    const count = pile.cards.length;
    const template = ngettext("Stock, %(count)s card", "Stock, %(count)s cards", count);
    const name = count ? fill(template, { count }) : emptyPileName(pile);
    if (!count && !waste.cards.length) return name;
    if (passes === undefined) {
      const offer = gettext("Stock, empty. Put the waste back for %(cost)s points");
      return count ? name : fill(offer, { cost: -points });
    }
    const more = ngettext(
      "The waste can be put back %(passes)s more time",
      "The waste can be put back %(passes)s more times",
      passes,
    );
    return `${name}. ${passes ? fill(more, { passes }) : gettext("This is the last pass")}`;
  },

  predict(table) {
    const [pile, waste] = table.piles;
    const turned = pile.cards.splice(-table.view.draw);
    waste.cards.push(...turned);
    if (turned.length) return table;
    pile.cards = faceDown(waste.cards.splice(0).length);
    const { passes_left: passes } = table.notes;
    if (passes === undefined) return table;
    return passes ? { ...table, notes: { ...table.notes, passes_left: passes - 1 } } : null;
  },

  decorate(slot, { piles: [pile, waste], notes: { recycle_points: points, passes_left: passes } }) {
    const hasCards = pile.cards.length > 0;
    setAttribute(slot, "data-meaning", hasCards ? "draw" : "put back");
    slot.toggleAttribute("data-spent", hasCards || !waste.cards.length || passes === 0);
    setText(one(".cost", slot), points ? signed(points) : "");
    setAttribute(pileOf(slot), "data-passes", passes === undefined ? null : String(passes));
  },
};
