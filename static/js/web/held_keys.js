// A key that is held down acts once, as a repeat could cost points or moves, or answer a question.
// Only typing and moving about repeat.

import { closest } from "./dom.js";

const MOVES_ABOUT = /^(Arrow|Page|Tab$)/;

export function guardHeldKeys() {
  /** @type {KeyboardEvent | null} */
  let press = null;

  /** @param {KeyboardEvent} event */
  const judge = (event) => {
    if (!event.repeat) press = event;
    if (!event.repeat || MOVES_ABOUT.test(event.key)) return;
    event.stopImmediatePropagation();
    // The browser itself presses a button, or sends a form, at each repeat of Enter.
    const isPressing = event.key === "Enter" && !closest(event.target, "textarea");
    if (isPressing || press?.defaultPrevented) event.preventDefault();
  };

  addEventListener("keydown", judge, { capture: true });
}
