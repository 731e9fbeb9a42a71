// The test game on the card table.

import { RANKS } from "../cards/names.js";
import { faceUp, startOf } from "../cards/piles.js";
import { cardTable } from "../cards/table.js";

export const createBoard = cardTable({
  piles: ({ view }) => [
    ...view.foundations.map((codes, index) => ({
      id: `F${index + 1}`,
      role: "foundation",
      suit: "SSHH"[index],
      cards: faceUp(codes),
    })),
    ...view.tableau.map((codes, index) => ({
      id: String(index + 1),
      role: "column",
      cards: faceUp(codes),
    })),
  ],
  piece: ({ from, count }) => `${from}:${count}`,
  move: ({ from, count }, { id }) => `${from}:${count}-${id[0]}`,

  route(move, piles) {
    const [from, count, to] = move.split(/[:-]/);
    const route = { from, count: Number(count), to };
    if (to !== "F") return route;
    const [rank, suit] = startOf(piles, route)?.code ?? "";
    const home = piles.find((pile) => pile.suit === suit && RANKS[pile.cards.length] === rank);
    return { ...route, to: home?.id };
  },
});
