// Has every page send the moves and preferences that wait for a connection.

import { sendWaitingPreferences } from "../preferences/preferences.js";
import { all } from "../web/dom.js";
import { sendWaitingMoves } from "./waiting.js";

const RETRY_MS = 5000;

export function keepCatchingUp() {
  let isInUse = false;
  let isSending = false;
  let timer = 0;

  const catchUp = async () => {
    sendWaitingPreferences();
    if (isSending) return;
    isSending = true;
    clearTimeout(timer);
    const outcomes = await sendWaitingMoves(all("#main.table")[0]?.dataset.game);
    isSending = false;
    if (outcomes.includes("unanswered")) timer = setTimeout(catchUp, RETRY_MS);
    // The page was drawn before these moves. A reload would take a message or a choice away.
    const isBehind = outcomes.includes("played") && all(".page.fresh").length > 0;
    if (isBehind && !isInUse && !outcomes.includes("dropped")) location.reload();
  };

  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => {
      isInUse = true;
    });
  }
  addEventListener("online", catchUp);
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  catchUp();
}
