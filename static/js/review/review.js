// A game's review: its verdict, its graph, and a note on the position in view.

/** @import { GameFrames } from "./frames.js" */
/** @import { Moment } from "./notes.js" */
/** @import { Viewer } from "./viewer.js" */

import { all, create, embedded, one } from "../web/dom.js";
import { capitalise, fill } from "../web/text.js";
import { Arrows } from "./arrows.js";
import { drawGraph, SIGNS } from "./graph.js";
import { runJob } from "./jobs.js";
import { Lesson } from "./lesson.js";
import { explanation, KINDS, namingHoles, percent, titleOf } from "./notes.js";

/**
 * @typedef {object} Review
 * @property {string} outcome
 * @property {string} verdict
 * @property {boolean} pending Whether another run would add to it.
 * @property {number | null} winnable The version of the last position known to be winnable.
 * @property {number | null} lost The version of the first position known to be lost.
 * @property {boolean} hint_agreed
 * @property {Frame[]} line
 * @property {number | null} accuracy
 * @property {boolean} is_coached
 * @property {boolean} charts_progress Whether `chances` holds how far the game had come instead.
 * @property {[version: number, chance: number][]} chances
 * @property {[version: number, moves: number][]} distances Of the shortest win found. If there
 *   are any, `chances` holds them too, scaled for the graph.
 * @property {Moment[]} moments
 */

/** The kinds of moment that are explained by a card that the player couldn't see. */
const ABOUT_SECRETS = ["unlucky", "deal"];

/** @param {Moment} moment */
const isExercise = (moment) => !!moment.better && !moment.only_waits;
/** @param {Moment} moment */
const isTurnOfLuck = (moment) => moment.chance_before !== undefined;

export class ReviewPanel {
  /** @type {Review | null} */
  #review = null;
  #arrows = new Arrows();
  #viewer;
  #frames;
  #lesson;
  #labels = new Map(
    ["#outcome", "#review-show", "#review-retry button"].map((at) => [at, one(at).textContent]),
  );

  /**
   * @param {Viewer} viewer
   * @param {GameFrames} frames The game's, one for each version.
   * @param {HTMLElement} spareBoard
   */
  constructor(viewer, frames, spareBoard) {
    this.#viewer = viewer;
    this.#frames = frames;
    this.#lesson = new Lesson(spareBoard, this.#arrows, ({ shown_at: version }) => {
      this.#goTo(version);
      one("#review-learn").focus();
    });
    viewer.folds = true;
    viewer.reveals = (index) => ABOUT_SECRETS.includes(this.#shownAt(index)?.kind ?? "");
    viewer.shown = (index) => this.#annotate(index);
    viewer.redraw();
    one("#review-show").addEventListener("click", () => this.#goTo(this.#turningPoint() ?? 0));
    one("#review-line").addEventListener("click", () => {
      const { winnable, line = [] } = this.#review ?? {};
      this.#watchLine(winnable ?? 0, line);
    });
    one("#review-learn").addEventListener("click", () => {
      viewer.playback.pause();
      const mistakes = this.#moments().filter(isExercise);
      // The move that lost matters more than the detours before it.
      mistakes.sort((a, b) => Number(a.kind === "detour") - Number(b.kind === "detour"));
      this.#lesson.open(mistakes);
    });
  }

  /** Shows what is stored, and runs the solver for as long as it has something to add. */
  async run() {
    const text = one("#review-text");
    const bar = one("#review-progress");
    const working = text.textContent;
    try {
      /** @type {Review | null} */
      let review = embedded("stored-review");
      if (review) this.#present(review);
      for (let weighed = -1; !review || (review.pending && review.chances.length > weighed); ) {
        weighed = review?.chances.length ?? -1;
        review = /** @type {Review} */ (
          await runJob(one("#review").dataset.run ?? "", new URLSearchParams(), {
            progress: ({ done, chances }) => {
              if (!this.#review) text.textContent = working;
              Object.assign(bar, { value: done });
              if (chances?.length) drawGraph(chances, this.#moments(), this.#frames.length - 1);
            },
            waiting: (message) => this.#review || Object.assign(text, { textContent: message }),
          })
        );
        this.#present(review);
      }
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      text.textContent = `${this.#review?.verdict ?? ""} ${message}`;
    }
    bar.hidden = true;
  }

  /** @param {Review} review */
  #present(review) {
    const isFirst = !this.#review;
    this.#review = review;
    const agreed = gettext(
      "To be fair, the hint, seeing only what was showing, makes the same move.",
    );
    const isFair = review.hint_agreed && !review.moments.some(({ kind }) => kind === "unlucky");
    one("#review-text").textContent = isFair ? `${review.verdict} ${agreed}` : review.verdict;
    namingHoles(one("#review-text"), review.outcome === "lost_by_move");
    one("#accuracy").hidden = review.accuracy === null;
    one("#accuracy strong").textContent = String(review.accuracy);
    one("#about-chances").hidden = !review.is_coached;
    one("#about-gains").hidden = !review.charts_progress;
    one("#about-distance").hidden = !review.distances.length;
    one("#about-exact").hidden =
      review.is_coached || review.charts_progress || review.accuracy === null;
    one("#about").hidden = !all("#about p:not([hidden])").length;
    one("#review-actions").hidden = false;
    one("#review-learn").hidden = !review.moments.some(isExercise);
    one("#review-line").hidden = !review.line.length;
    const { luck = [], key = [] } = Object.groupBy(review.moments, (moment) =>
      isTurnOfLuck(moment) ? "luck" : "key",
    );
    one("#moments").hidden = !key.length;
    one("#moments").replaceChildren(...key.map((moment) => this.#entry(moment)));
    one("#luck").hidden = !luck.length;
    one("#luck ol").replaceChildren(...luck.map((moment) => this.#entry(moment)));
    if (this.#lesson.isOpen || this.#isOnLine()) return;
    const { index } = this.#viewer.playback;
    const isLinked = new URLSearchParams(location.search).has("move");
    this.#load(isFirst && !isLinked && index === 0 ? (this.#turningPoint() ?? 0) : index);
  }

  #moments() {
    return this.#review?.moments ?? [];
  }

  #isOnLine() {
    return this.#viewer.playback.frames !== this.#frames;
  }

  /** The position before the move that lost or gave up the game, or else before its first mistake. */
  #turningPoint() {
    const { outcome, winnable, lost } = this.#review ?? {};
    if (outcome === "lost_by_move" && lost) return lost - 1;
    const moments = this.#moments();
    const first =
      moments.find((moment) => moment.ends_game && !moment.aside) ??
      moments.find(({ better, kind }) => better || kind === "deal");
    return first?.shown_at ?? (outcome === "won" ? null : winnable);
  }

  /** @param {number} version */
  #goTo(version) {
    this.#viewer.playback.pause();
    this.#load(version);
    one(".stage").scrollIntoView({ block: "nearest" });
  }

  /** @param {number} version */
  #load(version) {
    for (const [at, label] of this.#labels) one(at).textContent = label;
    one("#main").classList.remove("on-line");
    one("#review-show").hidden = (this.#turningPoint() ?? null) === null;
    drawGraph(this.#review?.chances ?? [], this.#moments(), this.#frames.length - 1);
    const marked = this.#moments().filter((each) => each.version > 0 && !isTurnOfLuck(each));
    this.#viewer.mark(new Map(marked.map(({ version: at, kind }) => [at, [kind, KINDS[kind]]])));
    this.#viewer.load(this.#frames, version);
  }

  /**
   * @param {number} version Where the line leaves the game.
   * @param {Frame[]} line
   * @param {string} [title]
   */
  #watchLine(version, line, title = gettext("The winning line")) {
    one("#outcome").textContent = title;
    Object.assign(one("#review-show"), { hidden: false, textContent: gettext("Back to the game") });
    one("#review-retry button").textContent = gettext("Try again from the start of this line");
    one("#main").classList.add("on-line");
    this.#viewer.mark(new Map());
    this.#viewer.load(this.#frames.fork(version, line), version);
    this.#viewer.playback.play();
    one(".stage").scrollIntoView({ block: "nearest" });
  }

  /** @param {Moment} moment */
  #entry(moment) {
    const sign = create("span", `sign ${moment.kind}`, SIGNS[moment.kind]);
    sign.ariaHidden = "true";
    const button = create("button", "", sign, titleOf(moment));
    button.addEventListener("click", () => this.#goTo(moment.shown_at));
    return create("li", "", Object.assign(button, { type: "button" }));
  }

  /** @param {number} index */
  #shownAt(index) {
    if (this.#isOnLine()) return undefined;
    return this.#moments().findLast(({ shown_at: version }) => version === index);
  }

  /** @param {number} index */
  #annotate(index) {
    if (this.#lesson.isOpen) return;
    const { frames } = this.#viewer.playback;
    const from = Math.min(index, frames.forksAt ?? index);
    one("#review-retry [name=version]").setAttribute("value", String(from));
    // From there the server finished the game by itself, so nothing is left to try.
    const isOver = this.#review?.outcome === "won" && this.#isFinishing(from);
    one("#review-retry button").toggleAttribute("disabled", isOver);

    const drawn = this.#shownAt(index);
    const moments = this.#isOnLine() ? [] : this.#moments();
    const told = moments.filter((each) => each.shown_at === index || each.version === index);
    const moment = drawn?.played ? drawn : (told.find(({ played }) => played) ?? drawn);
    one("#note").replaceChildren(...(moment ? this.#note(moment, index) : this.#chanceAt(index)));
    if (drawn) this.#arrows.show(this.#viewer.board, one("#board"), drawn);
    else this.#arrows.clear();
  }

  /** @param {number} index */
  #isFinishing(index) {
    for (let next = index + 1; next < this.#frames.length; next++) {
      if (!this.#frames.at(next)?.auto) return false;
    }
    return true;
  }

  /**
   * @param {Moment} moment
   * @param {number} index
   */
  #note(moment, index) {
    const parts = [create("h3", moment.kind, titleOf(moment)), ...explanation(moment)];
    /** @type {(label: string, act: () => void) => void} */
    const offer = (label, act) => {
      const button = create("button", "button", label);
      button.addEventListener("click", () => {
        act();
        one("#scrubber").focus({ preventScroll: true });
      });
      parts.push(Object.assign(button, { type: "button" }));
    };
    const { shown_at: version, line } = moment;
    if (version !== index) offer(gettext("Show it on the table"), () => this.#goTo(version));
    else if (line && moment.kind === "missed") {
      const title = gettext("The better line");
      offer(gettext("Watch the better line"), () => this.#watchLine(version, line, title));
    } else if (line) offer(gettext("Watch the shorter line"), () => this.#watchLine(version, line));
    return parts;
  }

  /** @param {number} index */
  #chanceAt(index) {
    const [, left] = this.#review?.distances.find(([version]) => version === index) ?? [];
    if (left && !this.#isOnLine()) {
      const said = fill(gettext("Moves left in the shortest win found: %(left)s."), { left });
      return [Object.assign(create("p", "muted", said), { ariaLive: "off" })];
    }
    const passed = this.#moments().find((moment) => moment.ends_game && moment.version < index);
    if (passed && !this.#isOnLine()) return this.#note(passed, index);
    const found = this.#review?.chances.find(([version]) => version === index);
    if (!found || !this.#review?.is_coached || this.#isOnLine()) return [];
    const template = gettext("%(move)s: a chance of %(chance)s.");
    const move = capitalise(this.#viewer.label(this.#frames, index));
    const line = create("p", "muted", fill(template, { move, chance: percent(found[1]) }));
    // The viewer has announced the move already.
    return [Object.assign(line, { ariaLive: "off" })];
  }
}
