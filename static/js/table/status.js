// The score, the move count, the clock, and which tools can be used.

import { all, one, setAttribute, setText } from "../lib/dom.js";
import { clockTime } from "../lib/text.js";

const TICK_MS = 250;

export class Status {
  /** @type {BoardMessage | null} */
  #board = null;
  #receivedAt = 0;
  #shownSeconds = 0;
  #onDeadline;

  /** @param {() => void} onDeadline Called each tick, from the deadline until a board says so. */
  constructor(onDeadline) {
    this.#onDeadline = onDeadline;
    setInterval(() => this.#tick(), TICK_MS);
  }

  /**
   * @param {BoardMessage} board
   * @param {boolean} hasPending
   */
  show(board, hasPending) {
    if (board !== this.#board) this.#receivedAt = performance.now();
    this.#board = board;
    for (const score of all("#score")) setText(score, board.score);
    setText(one("#moves"), board.moves);
    one("#assisted").hidden = !board.assisted;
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
      const isUsable = usable[tool.dataset.command ?? ""] ?? board.status === "playing";
      setAttribute(tool, "aria-disabled", String(!isUsable));
    }
    this.#tick();
  }

  #tick() {
    if (!this.#board) return;
    const { playing_seconds: seconds, started, status } = this.#board;
    const elapsed = (performance.now() - this.#receivedAt) / 1000;
    const running = seconds + elapsed;
    const left = this.#board.seconds_left;
    if (left && elapsed > left) this.#onDeadline();
    // A late reply must not make the clock stutter back; a spell offline does come off it.
    const isJitter = running < this.#shownSeconds && this.#shownSeconds - running < 1;
    if (!started || status !== "playing") this.#shownSeconds = seconds;
    else if (!isJitter) this.#shownSeconds = running;
    setText(one("#clock"), clockTime(this.#shownSeconds));
  }
}
