// The score, the move count, the clock, and which tools can be used.

import { all, one, setAttribute, setText } from "../web/dom.js";
import { clockTime, signed } from "../web/text.js";
import { WHILE_PAUSED } from "./commands.js";

const TICK_MS = 250;

export class Status {
  /** @type {BoardMessage | null} */
  #board = null;
  #receivedAt = 0;
  #shownSeconds = 0;
  #isPaused = false;
  #isRace;
  #onDeadline;

  /**
   * @param {boolean} isRace Its clock counts the time away too.
   * @param {() => void} onDeadline Called each tick, from the deadline until a board says so.
   */
  constructor(isRace, onDeadline) {
    this.#isRace = isRace;
    this.#onDeadline = onDeadline;
    setInterval(() => this.#tick(), TICK_MS);
  }

  /**
   * @param {BoardMessage} board
   * @param {boolean} hasPending
   * @param {boolean} isPaused As the table shows it, which may be ahead of the board.
   */
  show(board, hasPending, isPaused) {
    if (board !== this.#board) this.#receivedAt = performance.now();
    this.#board = board;
    this.#isPaused = isPaused;
    for (const score of all("#score")) setText(score, signed(board.score));
    setText(one("#moves"), board.moves);
    if (board.training) {
      setText(one("#rating"), board.training.rating);
      setText(one("#streak"), board.training.streak);
    }
    one("#assisted").hidden = !board.assisted;
    this.#showPause(isPaused);
    one("#practice").hidden = !board.practice;
    for (const badge of all("#origin")) badge.hidden = board.practice;
    Object.assign(one("#main").dataset, { version: board.version, status: board.status });
    one("#main").toggleAttribute("data-waiting", hasPending);

    /** @type {Record<string, boolean>} */
    const usable = {
      undo: board.can_undo || hasPending,
      restart: board.can_undo,
      redo: board.can_redo,
    };
    for (const tool of all("[data-command]")) {
      const { command = "" } = tool.dataset;
      const isWithheld = isPaused && !WHILE_PAUSED.includes(command);
      const isUsable = !isWithheld && (usable[command] ?? board.status === "playing");
      setAttribute(tool, "aria-disabled", String(!isUsable));
    }
    this.#tick();
  }

  /** @param {boolean} isPaused */
  #showPause(isPaused) {
    const cover = one("#paused");
    if (cover.hidden !== isPaused) return;
    const hadFocus = cover.contains(document.activeElement);
    cover.hidden = !isPaused;
    one(".felt").classList.toggle("paused", isPaused);
    if (isPaused) one("button", cover).focus();
    else if (hadFocus) one('[data-command="pause"]').focus();
  }

  #tick() {
    if (!this.#board) return;
    const { started, status, paused } = this.#board;
    const seconds = this.#isRace ? this.#board.seconds : this.#board.playing_seconds;
    const elapsed = (performance.now() - this.#receivedAt) / 1000;
    const running = seconds + elapsed;
    const left = this.#board.seconds_left;
    if (left && elapsed > left) this.#onDeadline();
    // A late reply must not make the clock stutter back; a spell offline does come off it.
    const isJitter = running < this.#shownSeconds && this.#shownSeconds - running < 1;
    if (!started || status !== "playing" || paused) this.#shownSeconds = seconds;
    else if (!isJitter && !this.#isPaused) this.#shownSeconds = running;
    setText(one("#clock"), clockTime(this.#shownSeconds));
  }
}
