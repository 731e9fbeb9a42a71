// The table's tools and their keys.

/** @import { Session } from "../net/session.js" */

import { closest, isShortcut, one } from "../lib/dom.js";
import { preference } from "../lib/preferences.js";
import { fill } from "../lib/text.js";
import { confirmFirst, notify } from "./notice.js";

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
  "?": "showKeys",
};

/**
 * @param {Session} session
 * @param {Board} board
 */
export function connectCommands(session, board) {
  const submit = (/** @type {string} */ action) => session.submit({ action });
  const isPlaying = () => session.board.status === "playing";
  /** @type {(warning: string, yes: string) => Promise<boolean>} */
  const acceptsHelp = async (warning, yes) => session.board.assisted || confirmFirst(warning, yes);
  let acceptsUndo = false;

  /** @type {Record<string, () => unknown>} */
  const commands = {
    newGame: () => one("#new-game-button").click(),
    showKeys: () => one('[data-opens="keys"]').click(),
    readBoard: () => notify(board.read(session.board)),

    listMoves() {
      const moves = session.board.legal.map((move) => board.name(move, session.board)).join("; ");
      notify(moves ? fill(gettext("Possible moves: %(moves)s."), { moves }) : board.stuckNotice);
    },

    async check() {
      const warning = gettext("Asking the solver marks this game as assisted.");
      if (!isPlaying() || !(await acceptsHelp(warning, gettext("Ask")))) return;
      notify(gettext("The solver is thinking…"));
      submit("check");
    },

    // There is only one attempt at the daily deal, so a slip of the thumb must not spoil it.
    ...(one("#main").dataset.origin === "daily" && {
      async hint() {
        const warning = gettext("A hint marks the game as assisted.");
        if (await acceptsHelp(warning, gettext("Hint"))) submit("hint");
      },

      async undo() {
        const warning = gettext(
          "Undoing a move that showed a new card marks the game as assisted.",
        );
        acceptsUndo ||=
          session.board.can_undo && (await acceptsHelp(warning, gettext("Undo the move")));
        if (acceptsUndo) submit("undo");
      },
    }),

    async resign() {
      const warning = gettext("Resigning ends this game. Once started, it counts as a loss.");
      if (await confirmFirst(warning, gettext("Resign"))) submit("resign");
    },
  };
  const run = (/** @type {string} */ name) => (commands[name] ?? (() => submit(name)))();

  document.addEventListener("click", (event) => {
    const tool = closest(event.target, "[data-command]:not([aria-disabled=true])");
    if (tool) run(tool.dataset.command ?? "");
  });

  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isUndoChord = (event.ctrlKey || event.metaKey) && (key === "z" || key === "y");
    if (isUndoChord && !closest(event.target, "input, dialog")) {
      run(key === "y" || event.shiftKey ? "redo" : "undo");
    } else if (isShortcut(event) && preference("keys") === "on" && (KEYS[key] ?? board.keys[key])) {
      // A key held down repeats only as fast as the server answers.
      if (!event.repeat || !session.pending.length) run(KEYS[key] ?? board.keys[key]);
    } else {
      return;
    }
    event.preventDefault();
  });
}
