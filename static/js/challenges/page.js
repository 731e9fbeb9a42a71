// Keeps a challenge's standings up to date while it is open, and notices its closing.

import { all, one } from "../web/dom.js";

const REFRESH_MS = 5000;
const CONTROLS = "a, button, summary";

const results = one("#results");

async function refresh() {
  if (document.hidden) return;
  const response = await fetch(`?since=${one("#stamp").getAttribute("value")}`).catch(() => null);
  if (response?.status !== 200 || response.redirected) return;
  replace(await response.text());
  if ("closed" in one("#stamp").dataset) location.reload();
}

/**
 * Keeps the focus on the same control, and the small print open.
 * @param {string} html
 */
function replace(html) {
  const focused = all(CONTROLS, results).find((control) => control.matches(":focus"))?.outerHTML;
  const isOpen = all("details[open]", results).length > 0;
  results.innerHTML = html;
  for (const details of all("details", results)) details.toggleAttribute("open", isOpen);
  all(CONTROLS, results)
    .find((control) => control.outerHTML === focused)
    ?.focus({ preventScroll: true });
}

setInterval(refresh, REFRESH_MS);
document.addEventListener("visibilitychange", refresh);
