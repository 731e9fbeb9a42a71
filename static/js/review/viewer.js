// A board with playback controls and a list of moves: replays, reviews and solutions all use it.

/** @import { Frames } from "./frames.js" */

import { announce } from "../web/announce.js";
import { all, closest, create, one, setAttribute } from "../web/dom.js";
import { clockTime, fill } from "../web/text.js";
import { frameAt, rowsAround } from "./frames.js";
import { Playback } from "./playback.js";

/** @type {Record<string, string>} */
const NOT_MOVES = {
  "": gettext("Start"),
  deal: gettext("Start"),
  undo: gettext("Undo"),
  redo: gettext("Redo"),
  restart: gettext("Restart"),
  resign: gettext("Resigned"),
};
/** @type {Record<string, string>} */
const VERDICTS = {
  solvable: gettext("Asked the solver: still winnable"),
  impossible: gettext("Asked the solver: lost"),
  unknown: gettext("Asked the solver: no answer"),
};

/** @typedef {Map<number, [kind: string, label: string]>} Marks By index. */

const SHORTEST_FOLD = 3;
const FRAMES_TO_SETTLE = 8;

export class Viewer {
  showsSecrets = false;
  /** Whether a run of one action, such as draws, is listed as one row until it is in view. */
  folds = false;
  /** @type {(index: number) => boolean} Whether this frame shows its secrets in any case. */
  reveals = () => false;
  /** @type {(index: number) => void} Hears of each frame, once it is on the board. */
  shown = () => {};
  /** @type {Marks} */
  #marks = new Map();
  #settling = 0;
  #list = one("#move-list");
  /** @type {Map<number, {frame: Frame, row: HTMLElement}>} What is listed, by index. */
  #rows = new Map();
  #earlier = link(gettext("Earlier moves"));
  #later = link(gettext("Later moves"));

  /**
   * @param {BoardWidget} board
   * @param {HTMLElement | Document} keyArea
   */
  constructor(board, keyArea) {
    this.board = board;
    this.playback = new Playback((index, isPlaying) => this.#show(index, isPlaying), keyArea);
    this.#list.addEventListener("click", (event) => {
      const row = closest(event.target, "li");
      if (row) this.playback.seek(Number(row.dataset.index));
    });
    // A note or a menu beside the list can make it shorter.
    new ResizeObserver(() => this.#keepInSight()).observe(this.#list);
    board.onRenaming?.(() => {
      this.#rows.clear();
      this.#list.replaceChildren();
      if (this.playback.frames.length) this.redraw();
    });
  }

  /**
   * @param {Frames} frames
   * @param {number} index
   */
  load(frames, index) {
    this.playback.load(frames, index);
  }

  /** @param {Marks} marks They show with the next frame. */
  mark(marks) {
    this.#marks = marks;
  }

  redraw() {
    const { frames, index } = this.playback;
    if (!frames.lacks?.(index)) this.#show(index, true);
  }

  /**
   * @param {Frames} frames
   * @param {number} index
   */
  label(frames, index) {
    const { action } = frameAt(frames, index);
    return NOT_MOVES[action] ?? this.board.name(action, frameAt(frames, index - 1));
  }

  /**
   * @param {number} index
   * @param {boolean} isQuiet
   */
  #show(index, isQuiet) {
    const { frames } = this.playback;
    const frame = frameAt(frames, index);
    const isOpen = this.showsSecrets || this.reveals(index);
    this.board.show({ ...frame, secrets: isOpen ? frame.secrets : null });
    this.board.hint(frame.asked?.find(({ action }) => action === "hint")?.answer || null);
    const time = frame.seconds === undefined ? "–" : clockTime(frame.seconds);
    const figures = { score: frame.score, moves: frame.moves ?? "–", clock: time };
    for (const [id, value] of Object.entries(figures)) {
      for (const figure of all(`#${id}`)) figure.textContent = String(value);
    }
    const description = `${frame.number ?? index}. ${this.label(frames, index)}`;
    one("#scrubber").ariaValueText = description;
    if (!isQuiet && document.activeElement !== one("#scrubber")) announce(description);
    const hadFocus = this.#list.contains(document.activeElement);
    this.#listAround(index);
    if (this.folds) this.#markAndFold(index);
    this.#markCurrent(index, hadFocus);
    this.shown(index);
  }

  /** @param {number} index */
  #markAndFold(index) {
    /** @type {number[][]} */
    const runs = [];
    let action = null;
    for (const [at, { frame, row }] of [...this.#rows].sort(([a], [b]) => a - b)) {
      const [kind = null, label = null] = this.#marks.get(at) ?? [];
      setAttribute(row, "data-mark", kind);
      setAttribute(one(".action", row), "data-label", label);
      const isPlain = !kind && !frame.asked?.length;
      const { textContent: name } = one(".action", row);
      if (isPlain && name === action) runs[runs.length - 1].push(at);
      else runs.push([at]);
      action = isPlain ? name : null;
    }
    for (const run of runs) {
      const isFolded = run.length >= SHORTEST_FOLD && !run.includes(index);
      for (const at of run) {
        const row = /** @type {HTMLElement} */ (this.#rows.get(at)?.row);
        const standsForAll = isFolded && at === run[0];
        setAttribute(row, "hidden", isFolded && !standsForAll ? "" : null);
        setAttribute(one(".action", row), "data-times", standsForAll ? `${run.length}` : null);
      }
    }
  }

  /** @param {number} index */
  #listAround(index) {
    const { frames } = this.playback;
    const [first, end] = rowsAround(index, frames.length);
    for (const [at, { frame, row }] of this.#rows) {
      if (at >= first && at < end && frame === frames.at(at)) continue;
      row.remove();
      this.#rows.delete(at);
    }
    for (let at = first; at < end; at++) {
      if (this.#rows.has(at)) continue;
      const row = this.#row(frames, at);
      if (at === first) this.#list.prepend(row);
      else this.#rows.get(at - 1)?.row.after(row);
      this.#rows.set(at, { frame: frameAt(frames, at), row });
    }
    this.#earlier.dataset.index = String(first - 1);
    this.#later.dataset.index = String(end);
    if (first === 0) this.#earlier.remove();
    else if (this.#list.firstChild !== this.#earlier) this.#list.prepend(this.#earlier);
    if (end === frames.length) this.#later.remove();
    else if (this.#list.lastChild !== this.#later) this.#list.append(this.#later);
  }

  /**
   * @param {number} index
   * @param {boolean} hadFocus
   */
  #markCurrent(index, hadFocus) {
    for (const old of all("[aria-current]", this.#list)) {
      Object.assign(old, { ariaCurrent: null, tabIndex: -1 });
    }
    const row = /** @type {HTMLElement} */ (this.#rows.get(index)?.row);
    const button = Object.assign(one("button", row), { ariaCurrent: "step", tabIndex: 0 });
    if (hadFocus) button.focus({ preventScroll: true });
    this.#settle(FRAMES_TO_SETTLE);
  }

  /**
   * Rows that come into sight are measured only once they are drawn, and may push this one out.
   * @param {number} frames
   */
  #settle(frames) {
    this.#keepInSight();
    cancelAnimationFrame(this.#settling);
    if (frames) this.#settling = requestAnimationFrame(() => this.#settle(frames - 1));
  }

  /** Not with scrollIntoView, which would move the page too. */
  #keepInSight() {
    const row = this.#rows.get(this.playback.index)?.row;
    if (!row) return;
    const top = row.offsetTop - this.#list.scrollTop;
    if (top < 0 || top + row.offsetHeight > this.#list.clientHeight) {
      this.#list.scrollTop = row.offsetTop - this.#list.clientHeight / 2;
    }
  }

  /**
   * @param {Frames} frames
   * @param {number} index
   */
  #row(frames, index) {
    const frame = frameAt(frames, index);
    const isTimed = frame.seconds !== undefined;
    const button = create(
      "button",
      frame.action in NOT_MOVES || frame.auto ? "aside" : "",
      create("span", "", String(frame.number ?? index)),
      create("span", "action", this.label(frames, index)),
      create("span", "", isTimed && all("#score").length ? String(frame.score) : ""),
      create("span", "", isTimed ? clockTime(frame.seconds ?? 0) : ""),
    );
    for (const { action, answer } of frame.asked ?? []) {
      const move = action === "hint" && answer ? this.board.name(answer, frame) : gettext("none");
      button.append(
        create("small", "", VERDICTS[answer] ?? fill(gettext("Hint: %(move)s."), { move })),
      );
    }
    const row = item(button);
    row.dataset.index = String(index);
    return row;
  }
}

/** @param {HTMLElement} button */
function item(button) {
  return create("li", "", Object.assign(button, { type: "button", tabIndex: -1 }));
}

/**
 * A row that leads to the moves before or after those listed.
 * @param {string} text
 */
function link(text) {
  return item(create("button", "aside", create("span", "", "…"), create("span", "action", text)));
}
