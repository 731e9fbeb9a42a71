// A board with playback controls and a list of moves: replays, reviews and solutions all use it.

import { announce } from "../lib/announce.js";
import { all, closest, create, one } from "../lib/dom.js";
import { clockTime, fill } from "../lib/text.js";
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

export class Viewer {
  showsSecrets = false;
  /** @type {number | null} The frame whose move lost the game. */
  #losing = null;
  #list = one("#move-list");

  /**
   * @param {BoardWidget} board
   * @param {HTMLElement | Document} keyArea
   */
  constructor(board, keyArea) {
    this.board = board;
    this.playback = new Playback((index, isPlaying) => this.#show(index, isPlaying), keyArea);
    this.#list.addEventListener("click", (event) => {
      const row = closest(event.target, "li");
      if (row) this.playback.seek([...this.#list.children].indexOf(row));
    });
  }

  /**
   * @param {Frame[]} frames
   * @param {number} index
   */
  load(frames, index) {
    const old = this.playback.frames;
    let kept = 0;
    while (kept < old.length && old[kept] === frames[kept]) kept++;
    while (this.#list.childElementCount > kept) this.#list.lastElementChild?.remove();
    for (let row = kept; row < frames.length; row++) this.#list.append(this.#row(frames, row));
    this.playback.load(frames, index);
  }

  /** @param {number | null} index */
  markLosing(index) {
    this.#list.children[this.#losing ?? -1]?.classList.remove("losing");
    this.#list.children[index ?? -1]?.classList.add("losing");
    this.#losing = index;
    const mark = one("#timeline-mark");
    mark.hidden = index === null;
    mark.style.setProperty("--at", String((index ?? 0) / (this.playback.frames.length - 1)));
  }

  redraw() {
    this.#show(this.playback.index, true);
  }

  /**
   * @param {Frame[]} frames
   * @param {number} index
   */
  label(frames, index) {
    const { action } = frames[index];
    return NOT_MOVES[action] ?? this.board.name(action, frames[index - 1]);
  }

  /**
   * @param {number} index
   * @param {boolean} isQuiet
   */
  #show(index, isQuiet) {
    const { frames } = this.playback;
    const frame = frames[index];
    this.board.show({ ...frame, secrets: this.showsSecrets ? frame.secrets : null });
    this.board.hint(frame.asked?.find(({ action }) => action === "hint")?.answer || null);
    const time = frame.seconds === undefined ? "–" : clockTime(frame.seconds);
    const figures = { score: frame.score, moves: frame.moves ?? "–", clock: time };
    for (const [id, value] of Object.entries(figures)) {
      for (const figure of all(`#${id}`)) figure.textContent = String(value);
    }
    const description = `${index}. ${this.label(frames, index)}`;
    one("#scrubber").ariaValueText = description;
    if (!isQuiet && document.activeElement !== one("#scrubber")) announce(description);
    this.#markCurrent(index);
  }

  /** @param {number} index */
  #markCurrent(index) {
    const hadFocus = this.#list.contains(document.activeElement);
    for (const old of all("[aria-current]", this.#list)) {
      Object.assign(old, { ariaCurrent: null, tabIndex: -1 });
    }
    const row = /** @type {HTMLElement} */ (this.#list.children[index]);
    const button = Object.assign(one("button", row), { ariaCurrent: "step", tabIndex: 0 });
    if (hadFocus) button.focus({ preventScroll: true });
    // Not scrollIntoView, which would move the page too.
    const top = row.offsetTop - this.#list.scrollTop;
    if (top < 0 || top + row.offsetHeight > this.#list.clientHeight) {
      this.#list.scrollTop = row.offsetTop - this.#list.clientHeight / 2;
    }
  }

  /**
   * @param {Frame[]} frames
   * @param {number} index
   */
  #row(frames, index) {
    const frame = frames[index];
    const isTimed = frame.seconds !== undefined;
    const button = create(
      "button",
      frame.action in NOT_MOVES || frame.auto ? "aside" : "",
      create("span", "", String(index)),
      create("span", "action", this.label(frames, index)),
      create("span", "", isTimed ? String(frame.score) : ""),
      create("span", "", isTimed ? clockTime(frame.seconds ?? 0) : ""),
    );
    for (const { action, answer } of frame.asked ?? []) {
      const move = action === "hint" && answer ? this.board.name(answer, frame) : gettext("none");
      button.append(
        create("small", "", VERDICTS[answer] ?? fill(gettext("Hint: %(move)s."), { move })),
      );
    }
    return create("li", "", Object.assign(button, { type: "button", tabIndex: -1 }));
  }
}
