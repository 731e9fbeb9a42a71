import { copy } from "../web/share.js";

/**
 * Makes a button copy a link, which also goes in the address bar.
 * @param {HTMLElement} button
 * @param {() => string} link
 */
export function copiesLink(button, link) {
  button.addEventListener("click", () => {
    history.replaceState(null, "", link());
    copy(button, location.href);
  });
}
