// A double tap acts on one control. If another has come under the finger by its second half, that
// half does nothing; the same control takes both, so the stock can be drummed on.

import { closest } from "./dom.js";

const DOUBLE_TAP_MS = 300;
const DOUBLE_CLICK_MS = 500;
const NEAR_PX = 24;
const CARRIED_OVER = "last-tap";

/**
 * `meaning` is the control's `data-meaning`, for one that changes its job and stays in place.
 * @typedef {{x: number, y: number, at: number, control?: Element | null, meaning?: string}} Tap
 */

export function guardDoubleTaps() {
  /** @type {Tap | null} */
  let last = fromPreviousPage();
  /** @type {string | null} The kind of pointer that is down. Not every browser's click names it. */
  let pointer = null;
  let isSwallowing = false;

  /** @param {Event} event */
  const begin = (event) => {
    pointer = event instanceof PointerEvent ? event.pointerType : null;
    isSwallowing = false;
  };

  /** @param {MouseEvent} event */
  const judge = (event) => {
    const control = controlAt(event.target);
    const meaning = control?.getAttribute("data-meaning") ?? "";
    const tap = { x: event.x, y: event.y, at: performance.timeOrigin + event.timeStamp };
    const patience = pointer === "mouse" ? DOUBLE_CLICK_MS * +(event.detail > 1) : DOUBLE_TAP_MS;
    isSwallowing =
      last !== null &&
      tap.at - last.at < patience &&
      Math.hypot(tap.x - last.x, tap.y - last.y) < NEAR_PX &&
      (control !== last.control || meaning !== last.meaning);
    last = isSwallowing ? null : { ...tap, control, meaning };
    pointer = null;
  };

  /** @param {MouseEvent} event */
  const click = (event) => {
    // A label or a script may pass one press on as a second click.
    if (pointer !== null && event.isTrusted) judge(event);
    if (!isSwallowing || !event.detail) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  for (const type of ["pointerdown", "keydown"]) addEventListener(type, begin, { capture: true });
  addEventListener("click", click, { capture: true });
  addEventListener("pagehide", () => {
    try {
      sessionStorage.setItem(CARRIED_OVER, JSON.stringify(last && { ...last, control: undefined }));
    } catch {} // Storage is turned off.
  });
}

/** @returns {Tap | null} */
function fromPreviousPage() {
  try {
    return JSON.parse(sessionStorage.getItem(CARRIED_OVER) ?? "null");
  } catch {
    return null;
  }
}

/** @param {EventTarget | null} target */
function controlAt(target) {
  const control = closest(target, "label") ?? closest(target, "button, a, input, select, summary");
  return control ?? (target instanceof Element ? target : null);
}
