// Short messages over the felt, and the question asked before something final.

import { announce } from "../lib/announce.js";
import { all, create, one } from "../lib/dom.js";

const LINGER_MS = 4000;
const MS_A_LETTER = 60;

let fading = 0;

/**
 * Shows a message until the next one or the next move; with no buttons, until it has been read.
 * @param {string} text
 * @param {[string, () => void][]} buttons
 */
export function notify(text, ...buttons) {
  clearNotices();
  const notice = one("#notice");
  notice.replaceChildren(create("span", "", text));
  for (const [label, action] of buttons) {
    const button = create("button", "button", label);
    button.addEventListener("click", action);
    notice.append(button);
  }
  notice.hidden = false;
  announce(text);
  keepClearOf(all(".hinted, .hint-target"));
  if (!buttons.length) fading = setTimeout(clearNotices, LINGER_MS + MS_A_LETTER * text.length);
}

/**
 * Moves the notices to the top of the table if they would cover any of these.
 * @param {HTMLElement[]} elements
 */
function keepClearOf(elements) {
  const notices = one(".notices");
  notices.classList.remove("raised");
  const own = one("#notice").getBoundingClientRect();
  const isCovered = (/** @type {DOMRect} */ box) =>
    box.bottom > own.top && box.right > own.left && box.left < own.right;
  notices.classList.toggle(
    "raised",
    elements.some((each) => isCovered(each.getBoundingClientRect())),
  );
}

export function clearNotices() {
  const notice = one("#notice");
  clearTimeout(fading);
  if (notice.contains(document.activeElement)) one('.tool[data-command="undo"]').focus();
  notice.hidden = true;
  for (const passing of all("[data-passing]")) passing.remove();
}

/** @param {boolean} isOnline */
export function showConnection(isOnline) {
  const notice = one("#offline");
  if (notice.hidden === isOnline) return;
  notice.hidden = isOnline;
  announce(isOnline ? gettext("Connected again.") : (notice.textContent ?? ""));
}

/**
 * @param {string} question
 * @param {string} yes The label of the button that goes ahead.
 * @returns {Promise<boolean>}
 */
export function confirmFirst(question, yes) {
  /** @type {HTMLDialogElement} */
  const dialog = one("#confirm");
  one("#confirm-text").textContent = question;
  one("#confirm-yes").textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  one("#confirm-yes").focus();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
