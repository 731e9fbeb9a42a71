import { announce } from "../lib/announce.js";
import { all, closest, one } from "../lib/dom.js";
import { pause } from "../lib/http.js";

const RETRY_MS = 2000;

/**
 * Shows the server's panel for a finished game.
 * @param {string} path The game's page.
 * @param {number} delay How long the cards still need.
 */
export async function showResult(path, delay) {
  const panel = one("#result");
  const [response] = await Promise.all([fetch(`${path}result/`).catch(() => null), pause(delay)]);
  if (!response || response.status >= 500) setTimeout(() => showResult(path, 0), RETRY_MS);
  if (!response?.ok) return;
  panel.innerHTML = await response.text();
  panel.hidden = false;
  const honours = all(".honours li", panel).map((item) => item.textContent?.trim());
  if (honours.length) announce(honours.join(" "));
  // The board has nothing left to play, so whoever was on it carries on from here.
  if (!closest(document.activeElement, "dialog, header")) panel.focus({ preventScroll: true });
  const dismiss = () => {
    panel.hidden = true;
    one("#new-game-button").focus();
  };
  one("[data-dismisses]", panel).addEventListener("click", dismiss);
  panel.addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());
}
