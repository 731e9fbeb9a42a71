// FreeCell on the card table.

/** @import { Pile } from "../cards/piles.js" */

import { inRuns, longTable } from "../cards/long_columns.js";
import { faceUp, foundations, routeOfCard } from "../cards/piles.js";
import { all, closest } from "../web/dom.js";
import { sayRoom, showRoom, whyTooLong } from "./room.js";

/**
 * @typedef {object} View
 * @property {(string | null)[]} free
 * @property {{cards: string[], runs: number[]}[]} tableau
 * @property {Record<string, number>} foundations
 * @property {string[]} wanted The next card of each foundation.
 * @property {number} can_move
 * @property {number | null} can_move_to_empty Null with no empty column.
 */

const CELLS = "abcd";
/** @type {Record<string, string>} */
const SPOTS = { foundation: "F", cell: "C" };

const createTable = longTable({
  piles,
  piece: ({ code }) => code,
  move: ({ code }, { id, role }) => `${code}-${SPOTS[role] ?? id}`,

  route(move, table) {
    const [code, spot] = move.split("-");
    const cell = table.find(({ role, cards }) => role === "cell" && !cards.length);
    return routeOfCard(table, code, { F: code[1], C: cell?.id ?? CELLS[0] }[spot] ?? spot);
  },
});

/** @type {typeof createTable} */
export function createBoard(root, input) {
  raisePressedCards(root);
  const table = createTable(root, input);
  /** @type {View} */
  let view;
  return {
    ...table,
    safePreference: "rise",
    whyNoMove: (code) => whyTooLong(view, code),
    read: (picture) => `${table.read(picture)} ${sayRoom(picture.view)}`,

    show(picture, options) {
      view = picture.view;
      const duration = table.show(picture, options);
      for (const card of all("[data-card]", root)) {
        card.classList.toggle("wanted", view.wanted.includes(card.dataset.card ?? ""));
      }
      showRoom(view);
      return duration;
    },
  };
}

/**
 * Marks a covered card for as long as it is pressed, with any button or a finger.
 * @param {HTMLElement} root
 */
function raisePressedCards(root) {
  const press = (/** @type {PointerEvent} */ { target }) =>
    closest(target, ".column .card")?.classList.add("pressed");
  const release = () => {
    for (const card of all(".pressed", root)) card.classList.remove("pressed");
  };
  root.addEventListener("pointerdown", press, { capture: true });
  for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, release);
}

/**
 * @param {Omit<Picture, "view"> & {view: View}} picture
 * @returns {Pile[]}
 */
function piles({ view }) {
  /** @type {(code: string | null, index: number) => Pile} */
  const cell = (code, index) => ({
    id: CELLS[index],
    role: "cell",
    cards: faceUp(code ? [code] : []),
  });
  /** @type {(column: View["tableau"][0], index: number) => Pile} */
  const column = ({ cards, runs }, index) => ({
    id: String(index + 1),
    role: "column",
    cards: inRuns(cards, runs),
  });
  return [...view.free.map(cell), ...foundations(view.foundations), ...view.tableau.map(column)];
}
