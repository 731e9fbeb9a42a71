// The accuracy on a win's panel.

import { one } from "../web/dom.js";
import { runJob } from "./jobs.js";

const PATIENCE_MS = 30_000;

/**
 * Reviews the game, and fills in the figure. With none to be had, it shows a dash.
 * @param {HTMLElement} figure
 */
export async function showAccuracy(figure) {
  const quiet = { progress() {}, waiting() {} };
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const run = runJob(figure.dataset.run ?? "", new URLSearchParams(), quiet, signal);
  const review = await run.catch(() => null);
  one("dd", figure).textContent = String((review?.pending ? null : review?.accuracy) ?? "–");
}
