// Wires the board to its game's session. Importing it starts play, from the page's `#first-board`.

import { loadBoard } from "../board/load.js";
import { paced } from "../board/motion.js";
import { host } from "../play/connection.js";
import { Session } from "../play/session.js";
import { isStep } from "../play/shelf.js";
import { preference } from "../preferences/preferences.js";
import { flagLostWin } from "../training/notices.js";
import { announce } from "../web/announce.js";
import { confirmFirst } from "../web/confirm.js";
import { embedded, one } from "../web/dom.js";
import { fill, signed } from "../web/text.js";
import { showAdvice } from "./advice.js";
import { forgetVisits, watchForCircles } from "./circles.js";
import { connectCommands } from "./commands.js";
import { counts } from "./counts.js";
import { clearNotices, keepClear, notify, showConnection, showState } from "./notice.js";
import { showResult } from "./result.js";
import { sound } from "./sound.js";
import { Status } from "./status.js";

const CELEBRATION_MS = 1100;

/** @type {Record<string, string>} */
const DONE = {
  undo: gettext("Move undone."),
  redo: gettext("Move redone."),
  restart: gettext("Back at the start."),
  resign: gettext("This game is over."),
};

/** @type {Record<string, string>} The button that agrees to each action. */
const AGREE = {
  hint: gettext("Hint"),
  check: gettext("Ask"),
  undo: gettext("Undo the move"),
  restart: gettext("Restart"),
};

/** `balance` is there if scores add up, and is empty if this game's won't. */
const { game: path = "", balance, asksBeforeHelp } = one("#main").dataset;
const keepsBalance = balance !== undefined;
const isRace = "race" in one("#main").dataset;
const offersNewGame = !document.querySelector("#new-game-button[data-command=resign]");
const status = new Status(isRace, () => isRace || session.askForBoard());
const board = await loadBoard({ play: (...intents) => session.submit(...intents) });
Object.assign(counts, board.counts);
const session = new Session(path, embedded("first-board"), {
  predict,
  options: (isLast) => ({
    ask: wantsAsking() || isOnlyAttempt() ? "help" : "ending",
    // Cards that went up by themselves would upset the moves that are queued behind this one.
    safe: isLast && preference(board.safePreference ?? "safe") === "on",
  }),
  changed,
  redraw,
  refused,
  notShown: () => notify(gettext("That needs the connection, so it was not played.")),
  unanswered: () => notify(gettext("No answer yet. It will come once the connection is back.")),
  answered(reply) {
    forgetVisits();
    showAdvice(reply, session, board);
    // Help changes a training game's figures.
    if (session.board.training) session.askForBoard();
  },
  unplayable(piece) {
    board.nudge(piece);
    const reason = board.whyNoMove?.(piece);
    if (reason) notify(reason);
  },
  confirm: (question, action) =>
    confirmFirst(question, action === "resign" ? endLabel() : (AGREE[action] ?? gettext("Yes")), {
      mayStopAsking: action !== "resign" && !isOnlyAttempt() && !session.board.training,
    }),
});
let wasPractice = session.board.practice;
let isExplainingDrop = false;

connectCommands(session, board);
session.start();
// Whoever turns the sounds on hears what they have chosen.
new MutationObserver(() => sound(board.material, "move")).observe(document.documentElement, {
  attributeFilter: ["data-sound"],
});
board.deal();
if (session.board.status !== "playing") showResult(path, 0);
else if (!flagLostWin(session) && session.board.stuck) sayStuck();

function wantsAsking() {
  return asksBeforeHelp !== undefined && preference("ask") === "on";
}

/** A game that is played for its score is finished, and not given up. */
function endLabel() {
  if (!keepsBalance) return gettext("Resign");
  return fill(gettext("Finish with %(score)s"), { score: signed(session.board.score) });
}

/** A slip of the thumb must not spoil a game that can't be played again for a rank. */
function isOnlyAttempt() {
  return session.board.seconds_left !== null;
}

/** @type {BoardWidget["predict"]} */
function predict(picture, confirmed, action) {
  if (isStep(action)) return board.predict(picture, confirmed, action);
  return isRace ? null : { ...picture, paused: action === "pause" };
}

/** Returns how long the pieces move for. */
function redraw() {
  const { board: confirmed, picture, waiting } = session;
  if (picture.view !== confirmed.view || picture.piles) board.hint(null);
  // The board goes first, as it measures itself and any earlier write would cost it a layout.
  const duration = board.show(picture, { ...confirmed, unsure: waiting > 0 });
  status.show(confirmed, waiting > 0, !!picture.paused);
  showConnection(session.isOnline, session.waitingMoves, session.isKept);
  if (confirmed.practice && !wasPractice) notify(one("#practice").title);
  wasPractice = confirmed.practice;
  one("#thinking").hidden = !session.isChecking;
  keepClear();
  return duration;
}

/**
 * @param {BoardMessage} before
 * @param {string | null} action
 */
function changed(before, action) {
  const now = session.board;
  board.hint(null);
  // The board that follows a refusal must not take its reason away.
  if (!isExplainingDrop) clearNotices();
  isExplainingDrop = false;
  showState(null);
  sound(board.material, "move");
  if (!action) announce(gettext("The game has changed in another window."));
  else announce(DONE[action] ?? board.describe(action, before, now));
  if (!action || action in DONE) forgetVisits();
  else watchForCircles(before, now);
  if (!flagLostWin(session) && now.stuck) sayStuck();
  if (now.status === "lost") showResult(path, 0);
  if (now.status === "won") celebrate(redraw());
}

/** @param {number} delay Until the last piece has landed. */
function celebrate(delay) {
  announce(fill(gettext("You won! Moves: %(moves)s."), { moves: session.board.moves }));
  setTimeout(() => {
    board.celebrate();
    sound(board.material, "win");
  }, delay);
  showResult(path, delay + paced(CELEBRATION_MS));
}

function sayStuck() {
  const end = () => session.submit({ action: "resign", ask: "never" });
  const review = async () => (await end())[0] && host.review(path);
  /** @type {Record<WayOut, [string, () => void]>} */
  const buttons = {
    undo: [gettext("Undo"), () => session.submit({ action: "undo" })],
    restart: [gettext("Start again"), () => session.submit({ action: "restart" })],
    resign: [endLabel(), keepsBalance ? end : () => session.submit({ action: "resign" })],
    review: [gettext("End and review"), review],
    newGame: [gettext("New game"), () => one("#new-game-button").click()],
  };
  // A game that keeps a balance is finished first, and its result offers the next.
  const ways = board.waysOut.filter((way) => way !== "newGame" || (offersNewGame && !keepsBalance));
  const total = signed(Number(balance) + session.board.score);
  const sum = balance ? fill(gettext("Your running total will be %(total)s."), { total }) : "";
  showState(`${board.stuckNotice} ${sum}`.trim(), ...ways.map((way) => buttons[way]));
}

/**
 * @param {RefusedMessage} refusal
 * @param {number} dropped
 * @param {string} [action]
 */
function refused({ code, message: reason, version }, dropped, action = "") {
  const message = (code === "illegal" && board.reword?.(reason)) || reason;
  if (code === "forbidden") {
    const signIn = `/accounts/login/?${new URLSearchParams({ next: location.pathname })}`;
    showState(
      message,
      [gettext("Sign in"), () => location.assign(signIn)],
      [gettext("Back to the table"), () => location.assign("/")],
    );
    return;
  }
  sound(board.material, "refusal");
  if (code === "illegal") board.refused?.(action);
  const isElsewhere = code === "stale" || (code === "finished" && !isRace);
  if (dropped && isElsewhere) {
    isExplainingDrop = version !== session.board.version;
    notify(fill(counts.dropped(dropped), { count: dropped }), [gettext("OK"), () => {}]);
  } else if (dropped > 1) {
    const count = dropped - 1;
    notify(`${message} ${fill(counts.notPlayed(count), { count })}`);
  } else {
    notify(message);
  }
}
