// What the Klondike board's elements mean to the shared controls.

/** @import { Surface } from "../board/controls.js" */

import { cardName, SUITS } from "../cards/names.js";
import { all, closest } from "../web/dom.js";
import { pileName } from "./speech.js";

/** @param {HTMLElement} element */
export function pileOf(element) {
  return /** @type {HTMLElement} */ (closest(element, "[data-pile]"));
}

/**
 * The buttons of a pile that can take focus, from the bottom up.
 * @param {HTMLElement} pile
 */
export function controlsOf(pile) {
  return all("button:not([inert])", pile);
}

/**
 * @param {HTMLElement} root
 * @param {() => ShowOptions} known What the server last said can be played.
 * @returns {Surface}
 */
export function createSurface(root, known) {
  const piles = all("[data-pile]", root);
  const places = all(".column, .foundation", root);
  const isLegal = (/** @type {string | null} */ move) => !!known().legal?.includes(move ?? "");
  /** @type {(code: string) => HTMLElement | undefined} */
  const cardOf = (code) => all(`[data-card="${code}"]:not([inert])`, root)[0];

  /** @type {Surface["moveTo"]} */
  function moveTo(code, place, isDrag) {
    const card = cardOf(code);
    if (!card || place.contains(card)) return null;
    const pile = place.dataset.pile ?? "";
    const destination = SUITS.includes(pile) ? "F" : pile;
    // A tap anywhere on a column stands for whichever of its cards fits the place.
    const others = isDrag ? [] : controlsOf(pileOf(card)).map((other) => other.dataset.card);
    const moves = [code, ...others].map((each) => `${each}-${destination}`);
    return moves.find(isLegal) ?? moves[0];
  }

  return {
    root,
    moveTo,
    pieceOf: (control) => control.dataset.card ?? null,
    nameOf: cardName,
    places: () => places,
    markerOf: (place) => /** @type {HTMLElement} */ (place.lastElementChild),
    placeName: (place) => pileName(place.dataset.pile ?? ""),
    mayBeLegal: (move) => isLegal(move) || !!known().unsure,

    carried(code) {
      const card = cardOf(code);
      const run = card ? controlsOf(pileOf(card)) : [];
      return card ? run.slice(run.indexOf(card)) : [];
    },

    targets: (code, isDrag) =>
      places.filter((place) => {
        const move = moveTo(code, place, isDrag);
        // Any foundation takes a drop, but only the card's own lights up.
        return isLegal(move) && (move?.[3] !== "F" || move[1] === place.dataset.pile);
      }),

    tap(control, picks) {
      if (control.matches(".stock *")) return { action: "draw" };
      const piece = control.dataset.card;
      return piece && !picks && !control.matches(".foundation *") ? { piece } : null;
    },

    neighbour(control, key) {
      const pile = pileOf(control);
      const step = key === "ArrowRight" || key === "ArrowDown" ? 1 : -1;
      const boxes = piles
        .map((each) => ({ pile: each, box: each.getBoundingClientRect() }))
        .sort((a, b) => a.box.y - b.box.y || a.box.x - b.box.x);
      const here = boxes.findIndex((each) => each.pile === pile);
      if (key === "ArrowLeft" || key === "ArrowRight") {
        return controlsOf(boxes[(here + step + boxes.length) % boxes.length].pile).at(-1);
      }
      const own = controlsOf(pile);
      const { x, y } = boxes[here].box;
      const [across] = boxes
        .filter(({ box }) => (box.y - y) * step > 1)
        .sort((a, b) => Math.abs(a.box.x - x) - Math.abs(b.box.x - x));
      return own[own.indexOf(control) + step] ?? (across && controlsOf(across.pile)[0]);
    },
  };
}
