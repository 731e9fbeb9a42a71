// A piece is a button that sits where it belongs, with a `.body` that does the moving. So a click
// always lands on the position as it is, whatever is still in the air.

import { preference } from "../preferences/preferences.js";

/** @type {Record<string, number>} */
const SLOWNESS = { slow: 1.9, normal: 1, fast: 0.55, off: 0 };
const EASING = "cubic-bezier(0.2, 0.7, 0.25, 1)";
export const GLIDE_MS = 260;
/** So that the very first frame shows the piece on its way. */
const HEAD_START_MS = 8;

/** @type {WeakMap<HTMLElement, Animation[]>} */
const glides = new WeakMap();
let topLayer = 1000;

/**
 * A duration at the visitor's chosen speed; zero if they want no motion.
 * @param {number} milliseconds
 */
export function paced(milliseconds) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return 0;
  return milliseconds * (SLOWNESS[preference("speed") ?? ""] ?? 1);
}

/** @param {HTMLElement} piece */
export function bodyOf(piece) {
  return /** @type {HTMLElement} */ (piece.firstElementChild);
}

/** @param {HTMLElement} piece */
export function isFlying(piece) {
  return glides.get(piece)?.[1]?.playState === "running";
}

/** @param {HTMLElement} piece */
export function land(piece) {
  for (const animation of glides.get(piece) ?? []) animation.cancel();
}

/**
 * Moves a piece from an offset to where it belongs.
 * @param {HTMLElement} piece
 * @param {{x: number, y: number}} offset
 * @param {{flies?: boolean, delay?: number, waitsAt?: number}} [options] One that flies passes
 *   over the others; during a delay it lies at the layer `waitsAt`.
 */
export function glide(piece, { x, y }, { flies = true, delay = 0, waitsAt = 0 } = {}) {
  land(piece);
  const duration = paced(GLIDE_MS);
  if (!duration) return;
  const path = { transform: [`translate(${x}px, ${y}px)`, "none"] };
  const animations = [
    bodyOf(piece).animate(path, {
      duration,
      delay: delay || -HEAD_START_MS,
      easing: EASING,
      fill: "backwards",
    }),
  ];
  if (flies) {
    const layer = ++topLayer;
    const layers = { zIndex: [delay ? waitsAt : layer, layer] };
    animations.push(
      piece.animate(layers, { duration, delay, easing: "step-start", fill: "backwards" }),
    );
  }
  glides.set(piece, animations);
}

/**
 * Says "no" to a piece that has no move.
 * @param {HTMLElement} piece
 */
export function shake(piece) {
  const path = { translate: ["0", "-0.05em", "0.05em", "-0.03em", "0"] };
  bodyOf(piece).animate(path, paced(240));
}
