// Dragging, by mouse, pen or finger.

/** @import { Surface } from "./controls.js" */

import { closest } from "../web/dom.js";
import { bodyOf, glide, isFlying, land } from "./motion.js";

const THRESHOLD_PX = 6;
/** A press that ends within this share of the piece's width is a tap from an unsteady hand. */
const SLOPPY_TAP = 0.2;

/**
 * @param {Surface} surface
 * @param {{start: (piece: string) => void, end: (move: string | null) => void}} listener
 */
export function watchDrags(surface, listener) {
  let swallowsClick = false;

  surface.root.addEventListener("pointerdown", (down) => {
    swallowsClick = false;
    const control = closest(down.target, "button");
    const piece = control && surface.pieceOf(control);
    if (!piece || !down.isPrimary || down.button !== 0) return;

    const stop = new AbortController();
    /** @type {HTMLElement[]} */
    let carried = [];
    let offset = { x: 0, y: 0 };
    let farthest = 0;

    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (event.pointerId !== down.pointerId) return;
      offset = { x: event.x - down.x, y: event.y - down.y };
      farthest = Math.max(farthest, Math.hypot(offset.x, offset.y));
      if (!carried.length && farthest > THRESHOLD_PX) {
        carried = surface.carried(piece);
        carried.forEach(land);
        for (const element of carried) element.classList.add("dragged");
        listener.start(piece);
      }
      for (const element of carried) {
        bodyOf(element).style.transform = `translate(${offset.x}px, ${offset.y}px)`;
      }
    };

    /** @param {Event} event */
    const finish = (event) => {
      if (event instanceof PointerEvent && event.pointerId !== down.pointerId) return;
      stop.abort();
      if (!carried.length) return;
      const isDrop = event.type === "pointerup";
      const box = bodyOf(carried[0]).getBoundingClientRect();
      const isTap = isDrop && farthest < SLOPPY_TAP * box.width;
      const move = isDrop && !isTap ? moveUnder(surface, piece, box) : null;
      swallowsClick = true;
      // The press focused it, and carrying the focus to its new pile would cost a layout.
      if (move) control.blur();
      beforeNextInput(() => {
        // A move glides on from where the piece is; whatever is left behind glides back.
        listener.end(move);
        for (const element of carried) {
          const isOnItsWay = isFlying(element);
          element.classList.remove("dragged");
          bodyOf(element).style.transform = "";
          if (!isOnItsWay) glide(element, offset);
        }
        if (isTap) control.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
      });
    };

    const options = { signal: stop.signal };
    addEventListener("pointermove", follow, options);
    for (const type of ["pointerup", "pointercancel", "blur"])
      addEventListener(type, finish, options);
  });

  // The browser may follow a drag with a click of its own. A key's click has no detail.
  const swallow = (/** @type {MouseEvent} */ event) => {
    if (swallowsClick && event.isTrusted && event.detail) event.stopImmediatePropagation();
  };
  surface.root.addEventListener("click", swallow, { capture: true });
  surface.root.addEventListener("contextmenu", (event) => event.preventDefault());
  preventFlings(surface.root, () => !!surface.root.querySelector(".dragged"));
}

/**
 * Chromium takes a quick slide for a fling even where nothing scrolls, and spends the next tap on
 * stopping it.
 * @param {HTMLElement} root
 * @param {() => boolean} isSliding
 */
export function preventFlings(root, isSliding) {
  root.addEventListener("touchmove", (event) => isSliding() && event.preventDefault(), {
    passive: false,
  });
}

/**
 * Gives some work a task of its own, so that a slow device draws a frame first. Input would jump
 * ahead of a timer, and so sets it off too.
 * @param {() => void} work
 */
function beforeNextInput(work) {
  const done = new AbortController();
  const run = () => {
    if (done.signal.aborted) return;
    done.abort();
    work();
  };
  setTimeout(run);
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, run, { capture: true, signal: done.signal });
}

/**
 * The move to the area that the piece overlaps most, preferring areas that take it.
 * @param {Surface} surface
 * @param {string} piece
 * @param {DOMRect} box
 */
function moveUnder(surface, piece, box) {
  const touched = surface
    .areas()
    .map((area) => ({ area, share: overlap(box, area.getBoundingClientRect()) }))
    .filter(({ share }) => share > 0.08)
    .sort((a, b) => b.share - a.share)
    .map(({ area, share }) => ({ share, move: surface.moveTo(piece, area, true) }));
  // Mostly over its own area: the player has changed their mind.
  if (!touched.length || (!touched[0].move && touched[0].share > 0.6)) return null;
  return (touched.find(({ move }) => move && surface.mayBeLegal(move)) ?? touched[0]).move;
}

/**
 * The share of the first box that lies over the second.
 * @param {DOMRect} a
 * @param {DOMRect} b
 */
function overlap(a, b) {
  const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const height = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return width > 0 && height > 0 ? (width * height) / (a.width * a.height) : 0;
}
