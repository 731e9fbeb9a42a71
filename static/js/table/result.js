import { host } from "../play/connection.js";
import { announce } from "../web/announce.js";
import { all, closest, one } from "../web/dom.js";
import { pause } from "../web/http.js";
import { showState } from "./notice.js";

const RETRY_MS = 2000;

/**
 * Shows the server's panel for a finished game.
 * @param {string} path The game's page.
 * @param {number} delay How long the cards still need.
 */
export async function showResult(path, delay) {
  const panel = one("#result");
  const fetching = host.result(path).then(async (response) => ({
    status: response.status,
    html: await response.text(),
  }));
  const [fetched] = await Promise.all([fetching.catch(() => null), pause(delay)]);
  if (!fetched || fetched.status >= 500) setTimeout(() => showResult(path, 0), RETRY_MS);
  if (fetched?.status !== 200) return;
  panel.innerHTML = fetched.html;
  const streak = /** @type {HTMLTemplateElement | null} */ (panel.querySelector("#new-streak"));
  if (streak) {
    for (const old of all(".site-header :is(.streak, .waiting-dot)")) old.remove();
    one("#site-menu").after(streak.content);
  }
  for (const figure of all("#win-accuracy")) {
    import("../review/accuracy.js").then(({ showAccuracy }) => showAccuracy(figure));
  }
  const honours = all(".honours li", panel).map((item) => item.textContent?.trim());
  if (honours.length) announce(honours.join(" "));

  const open = () => {
    panel.hidden = false;
    showState(null);
    // The board has nothing left to play, so whoever was on it carries on from here.
    if (!closest(document.activeElement, "dialog, header")) panel.focus({ preventScroll: true });
  };
  const dismiss = () => {
    panel.hidden = true;
    showState(gettext("This game is over."), [gettext("Show the result"), open]);
    one("#state .button").focus();
  };
  one("[data-dismisses]", panel).addEventListener("click", dismiss);
  panel.addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());
  open();
}
