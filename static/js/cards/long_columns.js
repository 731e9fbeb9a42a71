// The card table for games whose columns grow long. `long_columns.css` closes them up, and this
// opens one under the finger.

/** @import { Card, CardGame } from "./piles.js" */

import { preventFlings } from "../board/drag.js";
import { glide } from "../board/motion.js";
import { all, closest } from "../web/dom.js";
import { faceUp } from "./piles.js";
import { pileOf } from "./surface.js";
import { cardTable } from "./table.js";

/** A strip thinner than this can't be hit for sure, so a press opens it and plays nothing. */
const THIN_PX = { mouse: 12, finger: 22 };
/** How many cards open on each side of the one that is pressed. */
const REACH = 3;

/**
 * A column's face-up cards.
 * @param {string[]} codes
 * @param {number[]} runs How many of them move together, the deepest run first.
 * @returns {Card[]}
 */
export function inRuns(codes, runs) {
  const places = runs.flatMap((length) => [...Array(length).keys()]);
  return faceUp(codes).map((card, index) => ({ ...card, breaks: index > 0 && !places[index] }));
}

/**
 * Makes a game's `createBoard`.
 * @param {CardGame} game
 * @returns {(root: HTMLElement, input?: BoardInput) => BoardWidget}
 */
export function longTable(game) {
  return (root, input) => {
    watchPresses(root);
    const table = cardTable(game)(root, input);
    /** @type {Picture | undefined} */
    let shown;
    return {
      ...table,
      show(picture, options) {
        if (picture !== shown) markOpen(root, []);
        shown = picture;
        return table.show(picture, options);
      },
    };
  };
}

/** @param {HTMLElement} root */
function watchPresses(root) {
  let isOpening = false;

  /** @param {PointerEvent} down */
  const press = (down) => {
    const column = closest(down.target, ".column");
    const card = closest(down.target, ".column .card:not(.open)");
    const least = down.pointerType === "mouse" ? THIN_PX.mouse : THIN_PX.finger;
    const isPlacing = all(".held", root).some((held) => pileOf(held) !== column);
    isOpening = !!card && card.offsetHeight < least && !isPlacing;
    if (column && isOpening) {
      down.stopPropagation();
      followFinger(root, column, down);
    } else if (!column?.querySelector(".open")) {
      open(root, []);
    }
  };
  /** @param {MouseEvent} event */
  const click = (event) => {
    if (isOpening && event.detail) event.stopImmediatePropagation();
  };
  root.addEventListener("pointerdown", press, { capture: true });
  root.addEventListener("click", click, { capture: true });
  preventFlings(root, () => isOpening);
}

/**
 * Keeps the cards under the finger open while it slides along a column.
 * @param {HTMLElement} root
 * @param {HTMLElement} column
 * @param {PointerEvent} down
 */
function followFinger(root, column, down) {
  const cards = all(".card:not([inert])", column);
  // Measured once, or the cards that open would slide out from under a still finger.
  const tops = cards.map((card) => card.getBoundingClientRect().top);
  const follow = (/** @type {PointerEvent} */ { y }) => {
    const pressed = tops.findLastIndex((top, index) => top <= y || !index);
    open(
      root,
      cards.filter((_, index) => Math.abs(index - pressed) <= REACH),
    );
  };
  const lifted = new AbortController();
  const options = { signal: lifted.signal };
  addEventListener("pointermove", follow, options);
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => lifted.abort(), options);
  }
  follow(down);
}

/**
 * Opens these cards and no others, with motion.
 * @param {HTMLElement} root
 * @param {HTMLElement[]} cards
 */
function open(root, cards) {
  const columns = new Set([...cards, ...all(".card.open", root)].map(pileOf));
  const shifted = [...columns].flatMap((column) => all(".card", column));
  const before = shifted.map((card) => card.offsetTop);
  markOpen(root, cards);
  shifted
    .map((card, index) => ({ card, y: before[index] - card.offsetTop }))
    .forEach(({ card, y }) => {
      if (y) glide(card, { x: 0, y }, { flies: false });
    });
}

/**
 * @param {HTMLElement} root
 * @param {HTMLElement[]} cards
 */
function markOpen(root, cards) {
  for (const card of new Set([...all(".card.open", root), ...cards])) {
    card.classList.toggle("open", cards.includes(card));
  }
}
