// The server's answers to a hint or a check.

/** @import { Session } from "../play/session.js" */
/** @import { Choice } from "./notice.js" */

import { announce } from "../web/announce.js";
import { all } from "../web/dom.js";
import { fill } from "../web/text.js";
import { counts } from "./counts.js";
import { notify } from "./notice.js";

/**
 * @param {HintMessage | VerdictMessage} reply
 * @param {Session} session
 * @param {BoardWidget} board
 */
export function showAdvice(reply, session, board) {
  session.board.assisted = true;
  if (reply.version !== session.board.version) return;
  if (reply.type === "hint") {
    board.hint(reply.move);
    const reason = board.reword?.(reply.reason) ?? reply.reason;
    // The hint plans no long rescue, but the solver can tell whether there is one.
    const [check] = reply.move || session.board.stuck ? [] : all('.tool[data-command="check"]');
    const [plan] = reply.pictures?.[1] ? all("#plan") : [];
    const showPlan = async () => (await import("./plan.js")).showPlan(reply, session, board);
    if (check) notify(reason, [check.textContent?.trim() ?? "", () => check.click()]);
    else if (plan) notify(reason, [plan.dataset.offer ?? "", showPlan]);
    else notify(reason);
    const move = reply.move && board.name(reply.move, session.board);
    if (move) announce(fill(gettext("Hint: %(move)s."), { move }));
  } else if (reply.verdict === "solvable") {
    notify(gettext("Yes, this can still be won."));
  } else if (reply.verdict === "unknown") {
    notify(gettext("The solver couldn’t tell in the time that it had."));
  } else if (reply.undos) {
    const count = reply.undos;
    notify(gettext("No, but it could be won earlier."), [
      fill(counts.undo(count), { count }),
      () => session.submit(...Array(count).fill({ action: "undo" })),
    ]);
  } else if (reply.lost_from_start) {
    /** @type {Choice[]} */
    const choices = /** @type {HTMLDialogElement[]} */ (all("#why-lost")).map((dialog) => [
      gettext("Show why"),
      () => dialog.showModal(),
    ]);
    notify(gettext("No, and it never could: it was lost from the start."), ...choices);
  } else {
    notify(gettext("No, this can’t be won any more."));
  }
}
