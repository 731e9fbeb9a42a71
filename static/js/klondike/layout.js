// A view as thirteen piles of cards. This moves cards as it is told; it knows no rules.

/** @import { Spot } from "../cards/piles.js" */

import { RANKS, SUITS } from "../cards/names.js";

export const WASTE_SHOWN = 3;

/**
 * @typedef {object} View
 * @property {number} draw
 * @property {{hidden: number, cards: string[]}[]} tableau
 * @property {Record<string, number>} foundations
 * @property {number} stock
 * @property {(string | null)[]} waste Null for a card that is drawn but not yet known.
 * @property {number} waste_size
 */

/** @typedef {{recycle_points: number, passes_left?: number}} Notes */

/**
 * All 52 spots, each pile from the bottom up.
 * @param {View} view
 * @param {{tableau: string[][], stock: string[]} | null} [secrets]
 * @returns {Spot[]}
 */
export function spotsOf(view, secrets) {
  /** @type {Spot[]} */
  const spots = [];
  /** @type {(pile: string, cards: [string | null, boolean][]) => void} */
  const add = (pile, cards) => {
    spots.push(...cards.map(([code, isUp], index) => ({ pile, index, code, isUp })));
  };
  /** @type {(count: number, isUp: boolean, codes?: string[]) => [string | null, boolean][]} */
  const run = (count, isUp, codes) =>
    Array.from({ length: count }, (_, index) => [codes?.[index] ?? null, isUp]);

  add("stock", run(view.stock, false));
  add("waste", [
    ...run(view.waste_size - view.waste.length, true),
    ...view.waste.flatMap((code) => (code ? run(1, true, [code]) : run(1, false))),
  ]);
  for (const suit of SUITS) {
    const codes = [...RANKS].map((rank) => rank + suit);
    add(suit, run(view.foundations[suit], true, codes));
  }
  view.tableau.forEach(({ hidden, cards }, index) => {
    const under = run(hidden, false, secrets?.tableau[index]);
    add(String(index + 1), [...under, ...run(cards.length, true, cards)]);
  });
  return spots;
}

/**
 * The view after a move, with any card that it shows left face down. Null if the move was legal
 * only in `confirmed`, the last view from the server, and its piles have changed since.
 * @param {View} view
 * @param {View} confirmed
 * @param {string} move
 * @returns {View | null}
 */
export function afterMove(view, confirmed, move) {
  const next = structuredClone(view);
  if (move === "draw") return draw(next);
  const [code, place] = move.split("-");
  const suit = code[1];
  const column = next.tableau[Number(place) - 1];
  const isUntouched = column
    ? JSON.stringify(column) === JSON.stringify(confirmed.tableau[Number(place) - 1])
    : view.foundations[suit] === confirmed.foundations[suit];
  const run = isUntouched ? lift(next, code) : [];
  if (!run.length || (!column && run.length > 1)) return null;
  if (column) column.cards.push(...run);
  else next.foundations[suit]++;
  return next;
}

/** @param {View} view */
function draw(view) {
  const turned = Math.min(view.draw, view.stock);
  if (!turned) return { ...view, stock: view.waste_size, waste: [], waste_size: 0 };
  const waste = [...view.waste, ...Array(turned).fill(null)].slice(-WASTE_SHOWN);
  return { ...view, waste, stock: view.stock - turned, waste_size: view.waste_size + turned };
}

/**
 * Takes a card out of the view, with whatever lies on it.
 * @param {View} view
 * @param {string} code
 */
function lift(view, code) {
  const column = view.tableau.find(({ cards }) => cards.includes(code));
  if (column) return column.cards.splice(column.cards.indexOf(code));
  if (view.waste.at(-1) === code) {
    view.waste.pop();
    view.waste_size--;
  } else if (RANKS[view.foundations[code[1]] - 1] === code[0]) {
    view.foundations[code[1]]--;
  } else {
    return [];
  }
  return [code];
}
