// Klondike in words, for screen readers and move lists.

/** @import { Notes, View } from "./layout.js" */

import { cardName, RANKS, SUIT_NAMES, SUITS } from "../cards/names.js";
import { capitalise, fill } from "../web/text.js";

/** @param {string} pile */
export function pileName(pile) {
  if (pile === "stock") return gettext("Stock");
  if (pile === "waste") return gettext("Waste");
  return SUITS.includes(pile)
    ? fill(gettext("Foundation of %(suit)s"), { suit: SUIT_NAMES[pile] })
    : fill(gettext("Column %(number)s"), { number: pile });
}

/** @param {string} pile */
export function emptyPileName(pile) {
  return fill(gettext("%(pile)s, empty"), { pile: pileName(pile) });
}

/**
 * @param {number} index
 * @param {number} hidden
 */
export function columnName(index, hidden) {
  const pile = pileName(String(index + 1));
  const template = ngettext(
    "%(pile)s, %(count)s hidden card",
    "%(pile)s, %(count)s hidden cards",
    hidden,
  );
  return hidden ? fill(template, { pile, count: hidden }) : pile;
}

/**
 * @param {View} view
 * @param {Notes} notes
 */
export function stockName({ stock: count, waste_size: wasteSize }, notes) {
  const { recycle_points: points, passes_left: passes } = notes;
  const cards = fill(ngettext("Stock, %(count)s card", "Stock, %(count)s cards", count), { count });
  const name = count ? cards : emptyPileName("stock");
  if (!count && !wasteSize) return name;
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
}

/**
 * @param {string} move
 * @param {View} before
 */
export function moveName(move, before) {
  if (move === "draw") return before.stock ? gettext("Draw") : gettext("Waste put back");
  const [code, place] = move.split("-");
  const template =
    place === "F"
      ? gettext("%(card)s to its foundation")
      : gettext("%(card)s to column %(number)s");
  return capitalise(fill(template, { card: cardName(code), number: place }));
}

/**
 * @param {string} move
 * @param {View} before
 * @param {View} after
 */
export function describeMove(move, before, after) {
  const top = after.waste.at(-1);
  if (move === "draw" && top) {
    const cards = names(after.waste.slice(after.stock - before.stock));
    return fill(gettext("Drew %(cards)s."), { cards });
  }
  const sentences = [`${moveName(move, before)}.`];
  const turned = after.tableau.find(({ hidden }, index) => hidden < before.tableau[index].hidden);
  if (turned?.cards.length) {
    sentences.push(fill(gettext("Turned over %(card)s."), { card: cardName(turned.cards[0]) }));
  }
  if (top && after.waste_size < before.waste_size) {
    sentences.push(fill(gettext("The waste shows %(card)s."), { card: cardName(top) }));
  }
  return sentences.join(" ");
}

/**
 * @param {View} view
 * @param {Notes} notes
 */
export function readBoard(view, notes) {
  /** @type {(label: string, pile: string, codes: (string | null)[]) => string} */
  const part = (label, pile, codes) =>
    codes.length
      ? fill(gettext("%(pile)s: %(cards)s"), { pile: label, cards: names(codes) })
      : emptyPileName(pile);
  const foundations = SUITS.map((suit) => {
    const height = view.foundations[suit];
    return part(pileName(suit), suit, height ? [RANKS[height - 1] + suit] : []);
  });
  const columns = view.tableau.map(({ hidden, cards }, index) =>
    part(columnName(index, hidden), String(index + 1), cards),
  );
  const waste = part(pileName("waste"), "waste", view.waste.slice(-view.draw));
  return `${[stockName(view, notes), waste, ...foundations, ...columns].join(". ")}.`;
}

/** @param {(string | null)[]} codes */
function names(codes) {
  return codes.flatMap((code) => (code ? [cardName(code)] : [])).join(", ");
}
