// Spider on the card table.

/** @import { Pile } from "../cards/piles.js" */

import { inRuns, longTable } from "../cards/long_columns.js";
import { cardName, RANKS, SUIT_NAMES } from "../cards/names.js";
import { faceDown, faceUp } from "../cards/piles.js";
import { fill } from "../web/text.js";
import { pointAtEmptyColumns, stock } from "./stock.js";

/**
 * @typedef {object} View
 * @property {{hidden: number, cards: string[], runs: number[]}[]} tableau
 * @property {number} stock
 * @property {string[]} finished The suit of each finished run.
 */

/** A replay that jumps over more runs than this shows them all arrive together. */
const MOST_RUNS_IN_TURN = 2;

const createTable = longTable({
  piles,
  stock,
  piece: ({ from, count }) => `${from}:${count}`,
  move: ({ from, count }, { id }) => `${from}:${count}-${id}`,
  nameOf: (code, number) =>
    fill(gettext("%(card)s in column %(number)s"), { card: cardName(code), number }),

  route(move) {
    if (move === "draw") return { from: "stock", count: 0 };
    const [from, count, to] = move.split(/[:-]/);
    return { from, count: Number(count), to };
  },

  finishing([, before], [, { id, cards }]) {
    const arriving = [...cards.keys()].slice(before?.cards.length ?? cards.length);
    if (arriving.length > MOST_RUNS_IN_TURN * RANKS.length) return [];
    return arriving.map((index) => ({ pile: id, index }));
  },
});

/** @type {typeof createTable} */
export function createBoard(root, input) {
  const table = createTable(root, input);
  return {
    ...table,

    refused(move) {
      if (move === "draw") pointAtEmptyColumns(root);
    },

    describe(move, before, after) {
      /** @type {string[]} */
      const suits = after.view.finished.slice(before.view.finished.length);
      const runs = suits.map((suit) =>
        fill(gettext("Finished a run of %(suit)s."), { suit: SUIT_NAMES[suit] }),
      );
      return [table.describe(move, before, after), ...runs].join(" ");
    },
  };
}

/**
 * @param {Omit<Picture, "view"> & {view: View}} picture
 * @returns {Pile[]}
 */
function piles({ view, secrets }) {
  /** @type {(column: View["tableau"][0], index: number) => Pile} */
  const column = ({ hidden, cards, runs }, index) => ({
    id: String(index + 1),
    role: "column",
    cards: [...faceDown(hidden, secrets?.tableau[index]), ...inRuns(cards, runs)],
  });
  const finished = view.finished.flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  const name = fill(gettext("Finished runs: %(count)s"), { count: view.finished.length });
  return [
    {
      id: "stock",
      role: "stock",
      cards: faceDown(view.stock),
      move: "draw",
      order: secrets?.stock,
    },
    { id: "runs", role: "finished", name, cards: faceUp(finished) },
    ...view.tableau.map(column),
  ];
}
