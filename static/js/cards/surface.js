// What the card table's elements mean to the shared controls. A piece is a card where it lies.

/** @import { Surface } from "../board/controls.js" */
/** @import { CardGame, Lift, Pile } from "./piles.js" */

import { all, closest } from "../web/dom.js";
import { cardName } from "./names.js";
import { pileWith } from "./piles.js";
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
 * A card that is in reach, with those that lie on it.
 * @param {HTMLElement} [card]
 */
export function runFrom(card) {
  const run = card && !card.inert ? controlsOf(pileOf(card)) : [];
  return card ? run.slice(run.indexOf(card)) : [];
}

/**
 * @param {HTMLElement} card One that is face up, or seen through its back.
 * @returns {Lift}
 */
export function liftOf(card) {
  const pile = pileOf(card);
  return {
    from: pile.dataset.pile ?? "",
    count: pile.children.length - [...pile.children].indexOf(card),
    code: `${card.dataset.rank}${card.dataset.suit}`,
  };
}

/**
 * @param {HTMLElement} root
 * @param {CardGame} game
 * @param {() => ShowOptions & {piles: Pile[]}} known What is shown, and what can be played there.
 * @returns {Surface}
 */
export function createSurface(root, game, known) {
  const areas = () => all("[data-pile]:not(.stock, .waste, .finished, [hidden])", root);
  const isLegal = (/** @type {string | null} */ move) => !!known().legal?.includes(move ?? "");
  /** @param {HTMLElement} element */
  const pileAt = (element) =>
    /** @type {Pile} */ (pileWith(known().piles, pileOf(element).dataset.pile));

  /** @type {Surface["pieceOf"]} */
  function pieceOf(control) {
    const [pile, code] = [pileOf(control), control.dataset.card];
    if (!code || control.matches(":has(~ [data-breaks])")) return null;
    return `${code} ${pile.dataset.pile} ${[...pile.children].indexOf(control)}`;
  }

  /** @param {string} piece */
  function cardOf(piece) {
    const twins = all(`[data-card="${piece.slice(0, 2)}"]:not([inert])`, root);
    return twins.find((card) => pieceOf(card) === piece);
  }

  /** @type {Surface["moveTo"]} */
  function moveTo(piece, area, isDrag) {
    const card = cardOf(piece);
    if (!card || area.contains(card)) return null;
    // A tap on a full cell means its card.
    if (!isDrag && area.matches(".cell:has(.card)")) return null;
    // A tap anywhere on a column stands for whichever of its cards fits the area.
    const others = isDrag ? [] : controlsOf(pileOf(card));
    const moves = [card, ...others].map((each) => game.move(liftOf(each), pileAt(area)));
    return moves.find(isLegal) ?? moves[0];
  }

  return {
    root,
    moveTo,
    pieceOf,
    areas,
    nameOf: (piece) => (game.nameOf ?? cardName)(piece.slice(0, 2), piece.split(" ")[1]),
    carried: (piece) => runFrom(cardOf(piece)),
    markerOf: (area) => /** @type {HTMLElement} */ (area.lastElementChild),
    areaName: (area) => pileName(pileAt(area)),
    mayBeLegal: (move) => isLegal(move) || !!known().unsure,

    targets: (piece, isDrag) =>
      areas().filter((area) => {
        const move = moveTo(piece, area, isDrag);
        // Any foundation takes a drop, but only the one where the card will land lights up.
        return move && isLegal(move) && game.route(move, known().piles).to === area.dataset.pile;
      }),

    tap(control, picks) {
      const { role, move } = pileAt(control);
      if (move) return { action: move };
      // A card that can't be picked up is played, so that the table says that it has no move.
      const plays = control.dataset.card && !(picks && pieceOf(control)) && role !== "foundation";
      return plays ? { piece: game.piece(liftOf(control)) } : null;
    },

    neighbour(control, key) {
      const pile = pileOf(control);
      const step = key === "ArrowRight" || key === "ArrowDown" ? 1 : -1;
      const boxes = all("[data-pile]:not([hidden])", root)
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
