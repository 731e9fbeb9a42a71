// Keeps a challenge's standings up to date while it is open.

import { one } from "../lib/dom.js";

const REFRESH_MS = 5000;

const results = one("#results");
let shown = "";

setInterval(async () => {
  if (document.hidden || results.contains(document.activeElement)) return;
  const response = await fetch("?part=results").catch(() => null);
  const latest = response?.ok ? await response.text() : shown;
  if (latest !== shown) results.innerHTML = shown = latest;
}, REFRESH_MS);
