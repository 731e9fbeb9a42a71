import { announce } from "../web/announce.js";
import { all, create, one } from "../web/dom.js";
import { pause, post } from "../web/http.js";

const RETRY_MS = 500;

/** How long a table stays once its race is over: enough to see the last cards go up. */
export const BEFORE_RESULTS_MS = 3500;

/**
 * The page is ready before the start, so that a slow one loses no time by loading.
 * @param {string} id
 * @param {BoardMessage | null} [opening] The first board, if it came with the start.
 */
export async function sitDown(id, opening) {
  const path = `/games/${id}/`;
  while (!all("#first-board").length) {
    const reply = opening ?? (await look(path));
    if (reply?.type === "board") {
      const data = create("script", "", JSON.stringify(reply));
      document.body.append(Object.assign(data, { type: "application/json", id: "first-board" }));
      announce(gettext("Go!"));
    } else {
      await pause(RETRY_MS);
    }
  }
  one("#main").dataset.game = path;
  await import("../table/game.js");
}

/** @param {string} path */
function look(path) {
  return post(`${path}actions/`, JSON.stringify({ id: "first", version: 0, action: "look" }))
    .then((response) => response.json())
    .catch(() => null);
}
