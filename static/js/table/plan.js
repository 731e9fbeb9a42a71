// Shows a hint's whole plan on the table, a move at a time, and then puts the game back.

/** @import { Session } from "../play/session.js" */

import { paced } from "../board/motion.js";
import { all, one, setAttribute, setText } from "../web/dom.js";

const STEP_MS = 1300;

/**
 * @param {HintMessage} hint
 * @param {Session} session
 * @param {BoardWidget} board
 */
export function showPlan(hint, session, board) {
  const dialog = /** @type {HTMLDialogElement} */ (one("#plan"));
  const pictures = [session.board, ...(hint.pictures ?? [])];
  const moves = hint.plan ?? [];
  const [back, forward] = all("[data-step]", dialog);
  const isCurrent = () => session.board.version === hint.version && !session.waiting;
  let [at, timer] = [0, 0];

  /** @param {number} step */
  function go(step, goesOn = false) {
    clearTimeout(timer);
    if (!isCurrent()) return dialog.close();
    at = Math.max(0, Math.min(moves.length, step));
    const move = moves[at] ?? null;
    board.show(pictures[at]);
    board.hint(move);
    setText(one("b", dialog), move ? `${at + 1}/${moves.length}` : "");
    setText(one("p span", dialog), move ? board.name(move, pictures[at]) : `${dialog.dataset.end}`);
    setAttribute(back, "aria-disabled", at ? null : "true");
    setAttribute(forward, "aria-disabled", move ? null : "true");
    if (goesOn && move) timer = setTimeout(() => go(at + 1, true), paced(STEP_MS));
  }

  for (const button of [back, forward]) button.onclick = () => go(at + Number(button.dataset.step));
  dialog.onkeydown = ({ key }) => ({ ArrowLeft: back, ArrowRight: forward })[key]?.click();
  one(".primary", dialog).onclick = () => {
    dialog.close();
    if (isCurrent()) session.submit(...moves.map((action) => ({ action })));
  };
  dialog.onclose = () => {
    clearTimeout(timer);
    board.show(session.picture, session.board);
    board.hint(isCurrent() ? hint.move : null);
  };
  dialog.showModal();
  go(0, paced(1) > 0);
}
