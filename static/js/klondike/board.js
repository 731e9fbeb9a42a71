// Klondike on the card table.

/** @import { Pile } from "../cards/piles.js" */

import { faceDown, faceUp, foundations, routeOfCard } from "../cards/piles.js";
import { cardTable } from "../cards/table.js";
import { stock } from "./stock.js";

/**
 * @typedef {object} View
 * @property {number} draw
 * @property {{hidden: number, cards: string[]}[]} tableau
 * @property {Record<string, number>} foundations
 * @property {number} stock
 * @property {string[]} waste Its last few cards.
 * @property {number} waste_size
 */

export const createBoard = cardTable({
  piles,
  stock,
  piece: ({ code }) => code,
  move: ({ code }, { id, role }) => `${code}-${role === "foundation" ? "F" : id}`,

  route(move, table) {
    if (move === "draw") return { from: "stock", count: 0 };
    const [code, to] = move.split("-");
    return routeOfCard(table, code, to === "F" ? code[1] : to);
  },
});

/**
 * @param {Omit<Picture, "view"> & {view: View}} picture
 * @returns {Pile[]}
 */
function piles({ view, secrets, open }) {
  const [seen, together] = [secrets ?? open, view.draw];
  const waste = faceUp([...Array(view.waste_size - view.waste.length).fill(null), ...view.waste]);
  /** @type {(column: View["tableau"][0], index: number) => Pile} */
  const column = ({ hidden, cards }, index) => ({
    id: String(index + 1),
    role: "column",
    cards: [...faceDown(hidden, seen?.tableau[index]), ...faceUp(cards)],
  });
  const backs = faceDown(view.stock);
  return [
    { id: "stock", role: "stock", cards: backs, move: "draw", together, order: seen?.stock },
    { id: "waste", role: "waste", cards: waste, together, order: seen?.waste },
    ...foundations(view.foundations),
    ...view.tableau.map(column),
  ];
}
