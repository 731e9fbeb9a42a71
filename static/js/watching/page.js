// A friend's game, live.

import { loadBoard } from "../board/load.js";
import { follow } from "../socket/feed.js";
import { all, embedded, one, setText } from "../web/dom.js";
import { clockTime, signed } from "../web/text.js";
import { offerWatchLink } from "./link.js";

const TICK_MS = 250;

/** @type {Record<string, string>} */
const STATES = { playing: gettext("Live"), won: gettext("Won"), lost: gettext("Lost") };

const board = await loadBoard();
let table = embedded("first-table");
/** When the clock would have shown zero, had it always run. */
let zeroAt = performance.now() - 1000 * table.playing_seconds;

function tick() {
  const seconds = table.running ? (performance.now() - zeroAt) / 1000 : table.playing_seconds;
  setText(one("#clock"), clockTime(seconds));
}

function show() {
  board.show(table);
  one(".felt").classList.toggle("paused", table.paused);
  one("#paused").hidden = !table.paused;
  for (const score of all("#score")) setText(score, signed(table.score));
  setText(one("#moves"), table.moves);
  tick();
  one("#to-replay").hidden = table.status === "playing";
}

show();
setInterval(tick, TICK_MS);
for (const dialog of all("#watch-link")) offerWatchLink(dialog);
follow(location.pathname, {
  message(latest) {
    const told = performance.now() - 1000 * latest.playing_seconds;
    // Watchers share a message, so one that repeats the position may be some seconds old.
    const isRepeat = table.running && latest.version === table.version;
    zeroAt = isRepeat ? Math.min(zeroAt, told) : told;
    table = latest;
    setText(one("#outcome"), STATES[table.status]);
    show();
  },
  online(isOnline) {
    if (!isOnline) setText(one("#outcome"), gettext("Reconnecting…"));
  },
  ended: () => location.reload(),
});
