import { one } from "../web/dom.js";
import { copy } from "../web/share.js";

/**
 * Makes a button copy a link, which also goes in the address bar.
 * @param {HTMLElement} button
 * @param {() => string} link
 */
export function copiesLink(button, link) {
  // A change of language reloads the page, which must then open at the same move.
  one("#preferences").addEventListener("change", () => {
    history.replaceState(null, "", new URL(link(), location.href).search);
  });
  button.addEventListener("click", () => {
    history.replaceState(null, "", link());
    copy(button, location.href);
  });
}
