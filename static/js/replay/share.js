import { announce } from "../lib/announce.js";

const SHOWN_MS = 2500;

/**
 * Makes a button copy a link. The link also goes in the address bar, as a page served without
 * HTTPS has no clipboard.
 * @param {HTMLElement} button
 * @param {() => string} link
 */
export function copiesLink(button, link) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    history.replaceState(null, "", link());
    let outcome = gettext("Link copied");
    try {
      await navigator.clipboard.writeText(location.href);
    } catch {
      outcome = gettext("Copy the address bar");
    }
    button.textContent = outcome;
    announce(outcome);
    setTimeout(() => {
      button.textContent = label;
    }, SHOWN_MS);
  });
}
