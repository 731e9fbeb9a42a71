// A replay, which may also be a review, or follow a game in progress.

import { loadBoard } from "../board/load.js";
import { all, embedded, one } from "../lib/dom.js";
import { Connection } from "../net/connection.js";
import { showReview } from "../replay/review.js";
import { copiesLink } from "../replay/share.js";
import { Viewer } from "../replay/viewer.js";

const { game: path = "", live } = one("#main").dataset;
const viewer = new Viewer(await loadBoard(), document);
/** @type {Frame[]} */
let frames = embedded("frames");

const linked = Number.parseInt(new URLSearchParams(location.search).get("move") ?? "", 10) || 0;
viewer.load(frames, live === undefined ? linked : frames.length - 1);

copiesLink(one("#copy-link"), () => {
  // Off the game's own moves, as on a review's winning line, the link is to where it forked.
  const shown = viewer.playback.frames.slice(0, viewer.playback.index + 1);
  const move = shown.findLast(({ version }) => version !== undefined)?.version;
  return `${location.pathname.replace(/watch\/$/, "replay/")}?move=${move}`;
});

for (const toggle of /** @type {HTMLInputElement[]} */ (all("#show-hidden"))) {
  toggle.addEventListener("change", () => {
    viewer.showsSecrets = toggle.checked;
    viewer.redraw();
  });
}

if (all("#review").length) showReview(viewer, frames);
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

/** @param {number} version */
async function fetchUpTo(version) {
  if (version < frames.length) return;
  // From the last frame held, which may have gained a hint since.
  const since = frames.length - 1;
  const fetched = await (await fetch(`${path}frames.json?since=${since}`)).json();
  const { index } = viewer.playback;
  frames = [...frames.slice(0, since), ...fetched.frames];
  viewer.load(frames, index === since ? frames.length - 1 : index);
}
