// Messages on the felt. They lie over empty cloth, and where there is none the board makes room.

import { announce } from "../web/announce.js";
import { all, closest, create, one, setText } from "../web/dom.js";
import { fill } from "../web/text.js";
import { counts } from "./counts.js";

const LINGER_MS = 4000;
const MS_A_LETTER = 60;

/** @typedef {[label: string, action: () => void]} Choice */

const notices = one(".notices");
const felt = one(".felt");
let fading = 0;

notices.addEventListener("click", ({ target }) => {
  const closed = closest(target, "[data-dismisses]")?.closest(".notice");
  if (closed instanceof HTMLElement) hide(closed);
});
addEventListener("resize", () => {
  felt.classList.remove("docked");
  keepClear();
});

/**
 * Shows a message until the next one or the next move; with no choices, until it has been read.
 * @param {string} text
 * @param {Choice[]} choices
 */
export function notify(text, ...choices) {
  clearNotices();
  show(one("#notice"), text, choices);
  if (!choices.length) fading = setTimeout(clearNotices, LINGER_MS + MS_A_LETTER * text.length);
}

export function clearNotices() {
  clearTimeout(fading);
  for (const notice of all("#notice, [data-passing]")) hide(notice);
}

/**
 * Shows how the game stands, which other messages leave alone. Null takes it away.
 * @param {string | null} text
 * @param {Choice[]} choices
 */
export function showState(text, ...choices) {
  if (text) show(one("#state"), text, choices);
  else hide(one("#state"));
}

/**
 * @param {boolean} isOnline
 * @param {number} count Moves that are waiting.
 * @param {boolean} isKept Whether they would outlast the page.
 */
export function showConnection(isOnline, count, isKept) {
  const notice = one("#offline");
  const words = one(".text", notice);
  const before = notice.hidden ? "" : words.textContent;
  const text = isOnline ? "" : offlineText(count, isKept);
  if (text === before) return;
  setText(words, text);
  notice.hidden = isOnline;
  announce(text || gettext("Connected again."));
}

/**
 * @param {number} count
 * @param {boolean} isKept
 */
function offlineText(count, isKept) {
  if (!count) return gettext("Connection lost. Your game is saved; reconnecting…");
  const waiting = counts.waiting(count);
  return fill(isKept ? waiting : `${waiting} ${gettext("Keep this page open.")}`, { count });
}

/** Call this once the board or a notice has changed. */
export function keepClear() {
  const shown = all(".notice:not([hidden])", notices);
  if (!shown.length) felt.classList.remove("docked");
  // It stays docked until the notices have gone, so that the cards don't change size at each move.
  if (!shown.length || felt.classList.contains("docked")) return;
  const boxes = shown.map((notice) => notice.getBoundingClientRect());
  const covers = (/** @type {HTMLElement} */ control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    return boxes.some(
      (box) => box.left < right && left < box.right && box.top < bottom && top < box.bottom,
    );
  };
  felt.classList.toggle(
    "docked",
    all(".board button:not([inert]), .play-area form", felt).some(covers),
  );
}

/**
 * @param {HTMLElement} notice
 * @param {string} text
 * @param {Choice[]} choices
 */
function show(notice, text, choices) {
  const buttons = choices.map(([label, action]) => {
    const button = create("button", "button", label);
    button.addEventListener("click", () => {
      // A message's offer holds for the position that it was made in, and so only once.
      if (notice.id === "notice") hide(notice);
      action();
    });
    return button;
  });
  setText(one(".text", notice), text);
  const row = one(".choices", notice);
  const focused = [...row.children].indexOf(/** @type {Element} */ (document.activeElement));
  row.replaceChildren(...buttons);
  notice.hidden = false;
  buttons[focused]?.focus();
  announce(text);
  keepClear();
}

/** @param {HTMLElement} notice */
function hide(notice) {
  if (notice.hidden) return;
  if (notice.contains(document.activeElement)) one('.tool[data-command="undo"]').focus();
  notice.hidden = true;
  // Later, so that a notice that takes this one's place finds the board as it was.
  queueMicrotask(keepClear);
}
