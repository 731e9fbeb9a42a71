// Keeps a challenge's standings up to date while it is open.

import { one } from "../web/dom.js";

const REFRESH_MS = 5000;

const results = one("#results");

setInterval(async () => {
  if (document.hidden || results.contains(document.activeElement)) return;
  const response = await fetch(`?since=${one("#stamp").getAttribute("value")}`).catch(() => null);
  if (response?.status === 200 && !response.redirected) results.innerHTML = await response.text();
}, REFRESH_MS);
