// Wires a board to its game's session.

import { loadBoard } from "../board/load.js";
import { paced } from "../board/motion.js";
import { announce } from "../lib/announce.js";
import { embedded, one } from "../lib/dom.js";
import { fill } from "../lib/text.js";
import { Session } from "../net/session.js";
import { showAdvice } from "../table/advice.js";
import { connectCommands } from "../table/commands.js";
import { clearNotices, notify, showConnection } from "../table/notice.js";
import { showResult } from "../table/result.js";
import { sound } from "../table/sound.js";
import { Status } from "../table/status.js";

const CELEBRATION_MS = 1100;

/** @type {Record<string, string>} */
const DONE = {
  undo: gettext("Move undone."),
  redo: gettext("Move redone."),
  restart: gettext("Back at the start."),
  resign: gettext("You resigned."),
};

const path = one("#main").dataset.game ?? "";
const status = new Status();
const board = await loadBoard({ play: (intent) => session.submit(intent) });
const session = new Session(path, embedded("first-board"), {
  changed,
  redraw,
  refused,
  online: showConnection,
  answered: (reply) => showAdvice(reply, session, board),
  unplayable: (piece) => board.nudge(piece),
});

connectCommands(session, board);
redraw();
board.deal();
if (session.board.status !== "playing") showResult(path, 0);
else if (session.board.stuck) sayStuck();

/** Draws the server's board with the player's unanswered moves on top, as far as they are clear. */
function redraw() {
  const { board: confirmed, pending } = session;
  /** @type {Picture} */
  let picture = confirmed;
  for (const action of pending) {
    const next = action && board.predict(picture, confirmed, action);
    if (!next) break;
    picture = next;
  }
  if (picture !== confirmed) board.hint(null);
  // The board goes first, as it measures itself and any earlier write would cost it a layout.
  const duration = board.show(picture, { ...confirmed, unsure: pending.length > 0 });
  status.show(confirmed, pending.length > 0);
  return duration;
}

/**
 * @param {BoardMessage} before
 * @param {string | null} action
 */
function changed(before, action) {
  const now = session.board;
  board.hint(null);
  clearNotices();
  sound("move");
  if (!action) announce(gettext("The game has changed in another window."));
  else announce(DONE[action] ?? board.describe(action, before, now));
  if (now.stuck) sayStuck();
  if (now.status === "lost") showResult(path, 0);
  if (now.status === "won") celebrate(redraw());
}

/** @param {number} delay Until the last piece has landed. */
function celebrate(delay) {
  announce(fill(gettext("You won! Moves: %(moves)s."), { moves: session.board.moves }));
  setTimeout(() => {
    board.celebrate();
    sound("win");
  }, delay);
  showResult(path, delay + paced(CELEBRATION_MS));
}

function sayStuck() {
  /** @type {Record<WayOut, [string, () => void]>} */
  const buttons = {
    undo: [gettext("Undo"), () => session.submit({ action: "undo" })],
    restart: [gettext("Start again"), () => session.submit({ action: "restart" })],
    resign: [gettext("Resign"), () => session.submit({ action: "resign" })],
    newGame: [gettext("New game"), () => one("#new-game-button").click()],
  };
  notify(board.stuckNotice, ...board.waysOut.map((way) => buttons[way]));
}

/** @param {RefusedMessage} refusal */
function refused(refusal) {
  if (refusal.code === "forbidden") {
    notify(refusal.message, [gettext("Back to the table"), () => location.assign("/")]);
  } else {
    notify(refusal.message);
    sound("refusal");
  }
}
