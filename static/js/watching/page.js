// A friend's game, live.

import { loadBoard } from "../board/load.js";
import { follow } from "../socket/feed.js";
import { all, embedded, one, setText } from "../web/dom.js";
import { clockTime, signed } from "../web/text.js";

/** @type {Record<string, string>} */
const STATES = { playing: gettext("Live"), won: gettext("Won"), lost: gettext("Lost") };

const board = await loadBoard();
let table = embedded("first-table");

function show() {
  board.show(table);
  one(".felt").classList.toggle("paused", table.paused);
  one("#paused").hidden = !table.paused;
  for (const score of all("#score")) setText(score, signed(table.score));
  setText(one("#moves"), table.moves);
  setText(one("#clock"), clockTime(table.playing_seconds));
  one("#to-replay").hidden = table.status === "playing";
}

show();
follow(location.pathname, {
  message(latest) {
    table = latest;
    setText(one("#outcome"), STATES[table.status]);
    show();
  },
  online(isOnline) {
    if (!isOnline) setText(one("#outcome"), gettext("Reconnecting…"));
  },
  ended: () => location.reload(),
});
