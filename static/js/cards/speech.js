// Piles and moves in words, for screen readers and move lists.

/** @import { Card, CardGame, Laid, Pile } from "./piles.js" */

import { capitalise, fill } from "../web/text.js";
import { cardName, cardNames, SUIT_NAMES } from "./names.js";
import { pileWith, startOf } from "./piles.js";

/** @param {Pile} pile */
export function pileName({ id, role, name = "", suit = "" }) {
  const templates = {
    stock: gettext("Stock"),
    waste: gettext("Waste"),
    cell: gettext("Cell %(number)s"),
    foundation: gettext("Foundation of %(suit)s"),
    finished: name,
    column: gettext("Column %(number)s"),
  };
  return fill(templates[role], { suit: SUIT_NAMES[suit], number: id });
}

/** @param {Pile} pile */
export function emptyPileName(pile) {
  return fill(gettext("%(pile)s, empty"), { pile: pileName(pile) });
}

/**
 * A pile's name and, for a column, how many cards it hides.
 * @param {Pile} pile
 */
export function pileLabel(pile) {
  const count = hiddenIn(pile).length;
  const template = ngettext(
    "%(pile)s, %(count)s hidden card",
    "%(pile)s, %(count)s hidden cards",
    count,
  );
  return count ? fill(template, { pile: pileName(pile), count }) : pileName(pile);
}

/** @param {Pile} pile */
export function hiddenIn({ role, cards }) {
  return role === "column" ? cards.filter(({ isUp }) => !isUp) : [];
}

/**
 * @param {CardGame} game
 * @param {string} move
 * @param {Laid} before
 */
export function moveName(game, move, before) {
  const route = game.route(move, before.piles);
  if (game.stock && route.count === 0) return game.stock.nameMove(before);
  const code = route.code ?? startOf(before.piles, route)?.code;
  /** @type {Record<string, string>} */
  const templates = {
    foundation: gettext("%(card)s to its foundation"),
    cell: gettext("%(card)s to a cell"),
  };
  const template =
    templates[pileWith(before.piles, route.to)?.role ?? ""] ??
    gettext("%(card)s to column %(number)s");
  const card = code && (game.nameOf ?? cardName)(code, route.from ?? "");
  return card ? capitalise(fill(template, { card, number: route.to ?? "" })) : move;
}

/**
 * @param {CardGame} game
 * @param {string} move
 * @param {Laid} before
 * @param {Laid} after
 */
export function describeMove(game, move, before, after) {
  const isTap = game.route(move, before.piles).count === 0;
  if (game.stock && isTap) return game.stock.describeMove(before, after);
  const [turned, uncovered] = /** @type {string[][]} */ ([[], []]);
  after.piles.forEach((pile, index) => {
    const [old, hidden] = [before.piles[index], hiddenIn(pile).length];
    const [first, top] = [pile.cards[hidden]?.code, pile.cards.at(-1)?.code];
    if (first && hidden < hiddenIn(old).length) {
      turned.push(fill(gettext("Turned over %(card)s."), { card: cardName(first) }));
    }
    if (top && pile.role === "waste" && pile.cards.length < old.cards.length) {
      uncovered.push(fill(gettext("The waste shows %(card)s."), { card: cardName(top) }));
    }
  });
  return [`${moveName(game, move, before)}.`, ...turned, ...uncovered].join(" ");
}

/**
 * @param {CardGame} game
 * @param {Laid} table
 */
export function readBoard(game, table) {
  const parts = table.piles.map((pile) => {
    if (game.stock && pile.role === "stock") return game.stock.label(table);
    if (pile.role === "finished" && pile.cards.length) return pileName(pile);
    const shown = pile.role === "column" ? pile.cards : pile.cards.slice(-(pile.together ?? 1));
    const cards = upNames(shown);
    return cards
      ? fill(gettext("%(pile)s: %(cards)s"), { pile: pileLabel(pile), cards })
      : emptyPileName(pile);
  });
  return `${parts.join(". ")}.`;
}

/** @param {Card[]} cards */
export function upNames(cards) {
  return cardNames(cards.filter(({ isUp }) => isUp).map(({ code }) => code));
}
