// The deck, and its cards in words.

import { fill } from "../web/text.js";

export const RANKS = "A23456789TJQK";
export const SUITS = ["C", "D", "H", "S"];

/** @type {Record<string, string>} */
export const SUIT_NAMES = {
  C: gettext("clubs"),
  D: gettext("diamonds"),
  H: gettext("hearts"),
  S: gettext("spades"),
};
/** @type {Record<string, string>} */
const HONOURS = {
  A: gettext("the ace of %(suit)s"),
  J: gettext("the jack of %(suit)s"),
  Q: gettext("the queen of %(suit)s"),
  K: gettext("the king of %(suit)s"),
};
/** @type {Record<string, string>} */
const INDICES = {
  T: "10",
  J: pgettext("card index", "J"),
  Q: pgettext("card index", "Q"),
  K: pgettext("card index", "K"),
};

/** @param {string} code */
export function cardIndex(code) {
  return INDICES[code[0]] ?? code[0];
}

/** @param {string} code */
export function cardName(code) {
  const template = HONOURS[code[0]] ?? gettext("the %(number)s of %(suit)s");
  return fill(template, { number: cardIndex(code), suit: SUIT_NAMES[code[1]] });
}

/** @param {(string | null)[]} codes Those that aren't known are left out. */
export function cardNames(codes) {
  return codes.flatMap((code) => (code ? [cardName(code)] : [])).join(", ");
}
