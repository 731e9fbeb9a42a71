// A replay, which may also be a review, or follow a game in progress.

import { loadBoard } from "../board/load.js";
import { Connection } from "../play/connection.js";
import { all, embedded, one } from "../web/dom.js";
import { GameFrames } from "./frames.js";
import { ReviewPanel } from "./review.js";
import { copiesLink } from "./share.js";
import { Viewer } from "./viewer.js";

const { game: path = "", live, version } = one("#main").dataset;
// A lesson plays on a board of its own, which must start as the server drew it.
const spareBoard = /** @type {HTMLElement} */ (one("#board").cloneNode(true));
const viewer = new Viewer(await loadBoard(), document);
const frames = new GameFrames(path, embedded("frames"));
viewer.load(frames, Number(version));

copiesLink(one("#copy-link"), () => {
  // Off the game's own moves, as on a review's winning line, the link is to where it forked.
  const { index, frames: shown } = viewer.playback;
  const move = Math.min(index, shown.forksAt ?? index);
  return `${location.pathname.replace(/watch\/$/, "replay/")}?move=${move}`;
});

for (const toggle of /** @type {HTMLInputElement[]} */ (all("#show-hidden"))) {
  toggle.addEventListener("change", () => {
    viewer.showsSecrets = toggle.checked;
    viewer.redraw();
  });
}

if (all("#review").length) new ReviewPanel(viewer, frames, spareBoard).run();
if (live !== undefined) follow();

function follow() {
  /** @type {Record<string, string>} */
  const states = { playing: gettext("Live"), won: gettext("Won"), lost: gettext("Lost") };
  let fetching = Promise.resolve();
  let state = states.playing;
  new Connection(path, {
    online(isOnline) {
      one("#outcome").textContent = isOnline ? state : gettext("Reconnecting…");
    },
    reply(reply) {
      if (reply.type !== "board") return;
      state = one("#outcome").textContent = states[reply.status];
      // A fetch that fails is made good by the next one.
      fetching = fetching.then(() => fetchUpTo(reply.version)).catch(() => {});
    },
  });
}

/** @param {number} latest */
async function fetchUpTo(latest) {
  const last = frames.length - 1;
  if (latest <= last) return;
  await frames.fetchLatest();
  const { index } = viewer.playback;
  viewer.load(frames, index === last ? frames.length - 1 : index);
}
