// A position as piles of cards, and what a card game tells the table. The table knows no rules.

import { RANKS, SUITS } from "./names.js";

/**
 * @typedef {object} Card
 * @property {string | null} code Null where it isn't known.
 * @property {boolean} isUp
 * @property {boolean} [breaks] Whether the face-up cards under it can't move with it.
 */

/**
 * @typedef {object} Pile
 * @property {string} id The `data-pile` of an element that the server drew.
 * @property {"stock" | "waste" | "cell" | "foundation" | "finished" | "column"} role
 * @property {Card[]} cards From the bottom up.
 * @property {string} [name] Where its role doesn't give it one.
 * @property {string} [suit] A foundation's.
 * @property {string} [move] What a tap on a stock plays.
 * @property {number} [together] How many of a stock's or a waste's cards are turned at once.
 * @property {string[]} [order] Its cards in the order that they are turned, if the viewer may know.
 */

/** @typedef {Card & {pile: string, index: number}} Spot A card, and where it lies. */

/** @typedef {{from: string, count: number, code: string}} Lift A card with whatever lies on it. */

/**
 * A move as the table sees it. With a count of 0, it is a tap on the pile `from`. A move from a
 * later position may lack whatever this one doesn't show.
 * @typedef {Partial<Lift> & {to?: string}} Route
 */

/**
 * @typedef {object} CardGame
 * @property {(picture: Picture) => Pile[]} piles In the order that they are read out.
 * @property {(move: string, piles: Pile[]) => Route} route
 * @property {(lift: Lift, to: Pile) => string} move What putting those cards there would be.
 * @property {(lift: Lift) => string} piece The card's name in `click` and in a coach's reasons.
 * @property {(code: string, pile: string) => string} [nameOf] Tells a card from its twins, aloud.
 * @property {(before: Pile[], after: Pile[]) => Pick<Spot, "pile" | "index">[]} [finishing] Where
 *   the cards that a move took out of play now lie, in the order that they fly there.
 * @property {Stock} [stock]
 */

/**
 * What only a game can say about its stock.
 * @typedef {object} Stock
 * @property {Record<string, string>} keys The moves that have a key of their own.
 * @property {(table: Laid) => string} label
 * @property {(before: Laid) => string} nameMove
 * @property {(before: Laid, after: Laid) => string} describeMove
 * @property {(table: Laid) => Laid | null} predict It may change the piles that it is given.
 * @property {(slot: HTMLElement, table: Laid) => void} decorate
 */

/** @typedef {Omit<Picture, "piles"> & {piles: Pile[]}} Laid */

/** @param {(string | null)[]} codes */
export function faceUp(codes) {
  return codes.map((code) => ({ code, isUp: true }));
}

/**
 * @param {number} count
 * @param {string[]} [codes] Where the viewer may see through their backs.
 * @returns {Card[]}
 */
export function faceDown(count, codes) {
  return Array.from({ length: count }, (_, index) => ({
    code: codes?.[index] ?? null,
    isUp: false,
  }));
}

/**
 * A foundation for each suit, whose id is that suit.
 * @param {Record<string, number>} heights
 * @returns {Pile[]}
 */
export function foundations(heights) {
  return SUITS.map((suit) => {
    const codes = [...RANKS.slice(0, heights[suit])].map((rank) => rank + suit);
    return { id: suit, role: "foundation", suit, cards: faceUp(codes) };
  });
}

/**
 * @param {Pile[]} piles
 * @param {string} [id]
 */
export function pileWith(piles, id) {
  return piles.find((pile) => pile.id === id);
}

/**
 * The route of a move that names its card, in a game with no twins.
 * @param {Pile[]} piles
 * @param {string} code
 * @param {string} to
 * @returns {Route}
 */
export function routeOfCard(piles, code, to) {
  for (const { id, cards } of piles) {
    const index = cards.findIndex((card) => card.isUp && card.code === code);
    if (index >= 0) return { from: id, count: cards.length - index, code, to };
  }
  return { code, to };
}

/**
 * Whether a player can take hold of a card: any that is face up in a column, else only the top one.
 * @param {Pile} pile
 * @param {number} index
 */
export function isInReach({ role, cards }, index) {
  const { code, isUp } = cards[index] ?? {};
  if (!code || !isUp || role === "stock" || role === "finished") return false;
  return role === "column" || !cards[index + 1];
}

/**
 * The card that a route starts with, if it is in reach.
 * @param {Pile[]} piles
 * @param {Route} route
 * @returns {Spot | undefined}
 */
export function startOf(piles, { from, count = 0 }) {
  const pile = pileWith(piles, from);
  const index = (pile?.cards.length ?? 0) - count;
  return pile && isInReach(pile, index)
    ? { ...pile.cards[index], pile: pile.id, index }
    : undefined;
}

/**
 * The table after a legal move, with any card that it uncovers left face down. Null if the move's
 * card or its target has changed since `confirmed`, where the server said that it was legal.
 * @param {CardGame} game
 * @param {Laid} table
 * @param {Pile[]} confirmed
 * @param {string} move
 * @returns {Laid | null}
 */
export function afterMove(game, table, confirmed, move) {
  const piles = structuredClone(table.piles);
  const [route, allowed] = [piles, confirmed].map((each) => game.route(move, each));
  if (route.count === 0) return game.stock?.predict({ ...table, piles }) ?? null;
  const [start, to] = [startOf(piles, route), pileWith(piles, route.to)];
  if (!start || !to || start.code !== startOf(confirmed, allowed)?.code) return null;
  const isUntouched = JSON.stringify(to) === JSON.stringify(pileWith(confirmed, allowed.to));
  const run = pileWith(piles, start.pile)?.cards.splice(start.index) ?? [];
  // Only the server knows whether they join the run that they land on.
  to.cards.push(...run.map((card) => ({ ...card, breaks: false })));
  return isUntouched && (to.role === "column" || run.length === 1) ? { ...table, piles } : null;
}
