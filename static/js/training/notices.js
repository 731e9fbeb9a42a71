// What a training game adds to the table.

/** @import { Session } from "../play/session.js" */

import { showState } from "../table/notice.js";
import { all, one } from "../web/dom.js";

/**
 * Returns whether the win is lost.
 * @param {Session} session
 */
export function flagLostWin(session) {
  const { training, status } = session.board;
  if (!training?.undos || status !== "playing") return false;
  const text =
    training.undos === 1
      ? gettext("That move loses the win.")
      : gettext("The win is already lost.");
  const focused = all(".board :focus")[0];
  const retry = async () => {
    if (session.waiting) return;
    await session.submit(...Array(training.undos).fill({ action: "undo" }));
    focused?.focus({ preventScroll: true });
  };
  const why = training.why?.[document.documentElement.lang];
  showState(why ? `${text} ${why}` : text, [gettext("Retry"), retry]);
  one("#state .button").focus();
  return true;
}
