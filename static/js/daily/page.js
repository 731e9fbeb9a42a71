// The time left on today's deal. A page left open turns to the next deal at midnight.

import { all, one, setText } from "../web/dom.js";
import { clockTime } from "../web/text.js";

const TICK_MS = 1000;

// Not `performance.now()`, which may stand still while the device sleeps.
const midnight = Date.now() + 1000 * Number(one("[data-seconds-left]").dataset.secondsLeft);
const ticking = setInterval(() => {
  const left = (midnight - Date.now()) / 1000;
  for (const clock of all(".time-left")) setText(clock, clockTime(Math.max(0, left)));
  if (left > 0 || !navigator.onLine) return;
  clearInterval(ticking);
  location.reload();
}, TICK_MS);
