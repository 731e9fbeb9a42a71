// "Learn from your mistakes": each mistake's position on a board that can be played.

/** @import { Arrows } from "./arrows.js" */
/** @import { Moment } from "./notes.js" */

import { all, create, one } from "../web/dom.js";
import { pause } from "../web/http.js";
import { fill } from "../web/text.js";
import { runJob } from "./jobs.js";
import { choiceLine, explanation, percent } from "./notes.js";

/** How long a wrong answer stays on the board, and each position of a right one. */
const LINGER_MS = 900;

/**
 * @typedef {object} Judged
 * @property {string[]} legal
 * @property {Record<string, string>} click
 * @property {"good" | "bad" | "same" | "waits" | "unknown" | null} verdict Null until a choice is made.
 * @property {number | null} chance
 */
/** @typedef {Picture & Judged} Position */

export class Lesson {
  isOpen = false;
  /** @type {Moment[]} */
  #mistakes = [];
  #index = 0;
  /** @type {string[]} */
  #moves = [];
  /** @type {Position | null} */
  #start = null;
  /** @type {Position | null} Null while no move is awaited. */
  #position = null;
  /** @type {BoardWidget | null} */
  #board = null;
  /** @type {Promise<unknown>} Input waits its turn, as draws come faster than answers. */
  #queue = Promise.resolve();
  #status = create("p", "feedback");
  #replayBoard = one("#board");
  #root;
  #arrows;
  #left;

  /**
   * @param {HTMLElement} root A second board, not yet in the page.
   * @param {Arrows} arrows
   * @param {(last: Moment) => void} left
   */
  constructor(root, arrows, left) {
    this.#root = root;
    this.#arrows = arrows;
    this.#left = left;
    one("#lesson-answer").addEventListener("click", () => this.#inTurn(() => this.#showAnswer()));
    one("#lesson-next").addEventListener("click", () => this.#inTurn(() => this.#next()));
    one("#lesson-leave").addEventListener("click", () => this.#inTurn(() => this.#close()));
    document.addEventListener("keydown", ({ key, target }) => {
      const action = this.isOpen && this.#board?.keys[key];
      if (action && this.#root.contains(/** @type {Node} */ (target))) this.#play({ action });
    });
  }

  /** @param {Moment[]} mistakes */
  open(mistakes) {
    return this.#inTurn(async () => {
      this.#mistakes = mistakes;
      this.#index = 0;
      one("#note").replaceChildren(this.#status);
      if (!this.#board) {
        const { createBoard } = await import(this.#root.dataset.module ?? "");
        this.#board = createBoard(this.#root, {
          play: (/** @type {Intent[]} */ ...intents) =>
            Promise.all(intents.map((intent) => this.#play(intent))),
        });
      }
      await this.#ask();
    });
  }

  get #mistake() {
    return this.#mistakes[this.#index];
  }

  /** @param {() => unknown} step */
  #inTurn(step) {
    const done = this.#queue.then(step).then(
      () => true,
      (/** @type {Error} */ error) => {
        this.#say(error.message, "bad");
        return false;
      },
    );
    this.#queue = done;
    return done;
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.isOpen = isOpen;
    one("#main").classList.toggle("in-lesson", isOpen);
    one("#lesson").hidden = !isOpen;
    one(".transport").inert = one(".sidebar").inert = isOpen;
    one("#board").replaceWith(isOpen ? this.#root : this.#replayBoard);
  }

  async #ask() {
    this.#start = await this.#send([]);
    if (!this.isOpen) this.#setOpen(true);
    const [number, count] = [this.#index + 1, this.#mistakes.length];
    const title = fill(gettext("Mistake %(number)s of %(count)s"), { number, count });
    const { played, task = gettext("Find a better move, and play it on the table.") } =
      this.#mistake;
    one("#note").replaceChildren(
      create("h3", "", title),
      played ? choiceLine("played", played) : "",
      this.#status,
    );
    this.#say(task, "");
    one("#lesson-answer").hidden = false;
    this.#offerNext(false);
    this.#offerToPlayOn([]);
    this.#rewind();
    one(".stage").scrollIntoView({ block: "start" });
    this.#focusBoard();
  }

  #focusBoard() {
    /** @type {HTMLElement | null} */
    const first = this.#root.querySelector('button[tabindex="0"]:not([inert])');
    first?.focus({ preventScroll: true });
  }

  /** @param {boolean} isDone */
  #offerNext(isDone) {
    const isLast = this.#index + 1 === this.#mistakes.length;
    const next = one("#lesson-next");
    next.textContent = isDone ? gettext("Next mistake") : gettext("Skip");
    next.hidden = isLast;
    const onward = isLast ? one("#lesson-leave") : next;
    for (const button of [next, one("#lesson-leave")]) {
      button.classList.toggle("primary", isDone && button === onward);
    }
    if (isDone) onward.focus({ preventScroll: true });
  }

  /** @param {string[]} moves The answer, from which a practice game would go on; none yet. */
  #offerToPlayOn(moves) {
    for (const form of all("#lesson-play-on")) {
      form.hidden = !moves.length;
      one("[name=version]", form).setAttribute("value", String(this.#mistake.shown_at));
      one("[name=then]", form).setAttribute("value", moves.join(" "));
    }
  }

  #rewind() {
    this.#moves = [];
    this.#show(/** @type {Position} */ (this.#start));
    if (this.#board) this.#arrows.show(this.#board, this.#root, { played: this.#mistake.played });
  }

  /** @param {Position} position */
  #show(position) {
    this.#position = position.verdict ? null : position;
    this.#arrows.clear();
    this.#board?.show(position, position);
  }

  /** @param {Intent} intent */
  #play({ action, piece = "" }) {
    return this.#inTurn(async () => {
      if (!this.#position || !this.isOpen) return;
      const move = action ?? this.#position.click[piece];
      if (!move) return this.#board?.nudge(piece);
      const position = await this.#send([...this.#moves, move]);
      this.#moves.push(move);
      this.#show(position);
      if (position.verdict) await this.#judge(position);
      else if (this.#mistake.kind === "missed")
        this.#say(gettext("It can still be done. Go on."), "");
    });
  }

  /** @param {Position} position */
  async #judge({ verdict, chance }) {
    const hasChances = this.#mistake.better?.chance !== undefined;
    const isDetour = this.#mistake.kind === "detour";
    const isMissed = this.#mistake.kind === "missed";
    const figure = { chance: percent(chance ?? 0) };
    if (verdict === "good") this.#offerToPlayOn(this.#moves);
    if (verdict === "good" && isMissed) return this.#conclude(gettext("Yes! That does it."));
    if (verdict === "good") {
      const kept = fill(gettext("Yes! That keeps a chance of %(chance)s."), figure);
      const wins = isDetour
        ? gettext("Yes! That leads to a shorter win.")
        : gettext("Yes! That keeps the win.");
      return this.#conclude(hasChances ? kept : wins);
    }
    const tooLow = fill(gettext("That leaves %(chance)s. There is better: try again."), figure);
    const loses = isDetour
      ? gettext("That loses the win. Try again.")
      : gettext("That loses too. Try again.");
    const long = gettext("That still wins, but the solver found no way as short. Try again.");
    const exact = chance ? long : loses;
    const reasons = {
      same: gettext("That is the move that was played. Try another."),
      waits: gettext("That only puts the choice off. Find the move that settles it."),
      unknown: gettext("The solver couldn’t judge that move in time. Try another."),
      bad: hasChances ? tooLow : exact,
    };
    if (isMissed) reasons.bad = gettext("That lets it go too.");
    const reason = reasons[verdict ?? "unknown"];
    this.#say(isMissed ? `${reason} ${this.#mistake.task}` : reason, "bad");
    await pause(LINGER_MS);
    const hadFocus = this.#root.contains(document.activeElement);
    this.#rewind();
    if (hadFocus && document.activeElement?.getAttribute("tabindex") !== "0") this.#focusBoard();
  }

  #showAnswer() {
    this.#rewind();
    if (this.#board) this.#arrows.show(this.#board, this.#root, this.#mistake);
    this.#offerToPlayOn(this.#mistake.better?.moves ?? []);
    this.#conclude("");
    if (this.#mistake.kind === "missed") this.#playLine(this.#mistake.line ?? []);
  }

  /**
   * Plays the answer on the board, for as long as its mistake is the one in view.
   * @param {Frame[]} line
   */
  async #playLine(line) {
    const start = this.#start;
    for (const frame of line) {
      await pause(LINGER_MS);
      if (this.#start !== start || !this.isOpen) return;
      this.#arrows.clear();
      this.#board?.show({ ...frame, secrets: null }, { legal: [], click: {} });
    }
  }

  /** @param {string} praise */
  #conclude(praise) {
    this.#position = null;
    this.#say(praise, "good");
    one("#note").replaceChildren(one("#note h3"), this.#status, ...explanation(this.#mistake));
    this.#offerNext(true);
    one("#lesson-answer").hidden = true;
  }

  async #next() {
    if (!this.isOpen || this.#index + 1 === this.#mistakes.length) return;
    this.#position = null;
    this.#index++;
    await this.#ask();
  }

  #close() {
    this.#setOpen(false);
    this.#left(this.#mistake);
  }

  /**
   * @param {string} text
   * @param {string} tone
   */
  #say(text, tone) {
    Object.assign(this.#status, { textContent: text, className: `feedback ${tone}` });
  }

  /**
   * @param {string[]} moves
   * @returns {Promise<Position>}
   */
  #send(moves) {
    const fields = new URLSearchParams({ at: String(this.#mistake.at), moves: moves.join(" ") });
    return runJob(one("#review").dataset.try ?? "", fields, {
      progress: () => this.#say(gettext("Judging…"), ""),
      waiting: (message) => this.#say(message, ""),
    });
  }
}
