// Sharing a link: through the system's sheet, else by copying it, else by showing it.

import { announce } from "./announce.js";
import { all, closest, create, one } from "./dom.js";

const SHOWN_MS = 2500;

/** @param {HTMLElement} button With `data-shares`, the link, and perhaps `data-text`. */
export async function share(button) {
  const url = new URL(button.dataset.shares ?? "", location.href).href;
  const text = [button.dataset.text, url].filter(Boolean).join("\n");
  try {
    await navigator.share({ text });
  } catch (error) {
    if (/** @type {Error} */ (error).name !== "AbortError") await copy(button, text);
  }
}

/**
 * @param {HTMLElement} button
 * @param {string} text
 */
export async function copy(button, text) {
  try {
    await navigator.clipboard.writeText(text);
    flash(button, gettext("Copied"));
  } catch {
    // A page served without HTTPS has no clipboard.
    for (const old of all(".to-copy")) old.remove();
    const field = create("textarea", "to-copy", text);
    Object.assign(field, { readOnly: true, rows: text.split("\n").length + 1 });
    field.ariaLabel = gettext("Text to copy");
    (closest(button, ".actions, .inline") ?? button).after(field);
    field.focus();
    field.select();
    field.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {HTMLElement} button
 * @param {string} outcome
 */
function flash(button, outcome) {
  const label = button.querySelector("span") ? one("span", button) : button;
  label.dataset.label ??= label.textContent ?? "";
  label.textContent = outcome;
  announce(outcome);
  setTimeout(() => {
    label.textContent = label.dataset.label ?? "";
  }, SHOWN_MS);
}
