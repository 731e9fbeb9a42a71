// The table's tools and their keys.

/** @import { Session } from "../play/session.js" */

import { preference } from "../preferences/preferences.js";
import { closest, isShortcut, one } from "../web/dom.js";
import { fill } from "../web/text.js";
import { notify } from "./notice.js";

/** @type {Record<string, string>} */
const KEYS = {
  u: "undo",
  z: "undo",
  r: "redo",
  y: "redo",
  h: "hint",
  c: "check",
  n: "newGame",
  b: "readBoard",
  m: "listMoves",
  s: "pause",
  "?": "showKeys",
};
export const WHILE_PAUSED = ["pause", "resume", "resign", "newGame", "showKeys"];

/**
 * @param {Session} session
 * @param {BoardWidget} board
 */
export function connectCommands(session, board) {
  const submit = (/** @type {string} */ action) => session.submit({ action });

  /** @type {Record<string, () => unknown>} */
  const commands = {
    pause: () => submit(session.picture.paused ? "resume" : "pause"),
    newGame: () => one("#new-game-button").click(),
    showKeys: () => one('[data-opens="keys"]').click(),
    readBoard: () => notify(board.read(session.board)),

    listMoves() {
      const moves = session.board.legal.map((move) => board.name(move, session.board)).join("; ");
      notify(moves ? fill(gettext("Possible moves: %(moves)s."), { moves }) : board.stuckNotice);
    },
  };
  /** @param {string} name */
  const run = (name) => {
    // With the cards out of sight, nothing may read them out or move them.
    if (session.picture.paused && !WHILE_PAUSED.includes(name)) return;
    (commands[name] ?? (() => submit(name)))();
  };

  document.addEventListener("click", (event) => {
    const tool = closest(event.target, "[data-command]:not([aria-disabled=true])");
    if (tool) run(tool.dataset.command ?? "");
    const badge = closest(event.target, ".marks button");
    if (badge) notify(badge.title);
  });

  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isUndoChord = (event.ctrlKey || event.metaKey) && (key === "z" || key === "y");
    if (isUndoChord && !closest(event.target, "input, dialog")) {
      run(key === "y" || event.shiftKey ? "redo" : "undo");
    } else if (isShortcut(event) && preference("keys") === "on" && (KEYS[key] ?? board.keys[key])) {
      run(KEYS[key] ?? board.keys[key]);
    } else if (event.target !== document.body || key !== " ") {
      // A stray space must not scroll the table away, to the words below it.
      return;
    }
    event.preventDefault();
  });
}
