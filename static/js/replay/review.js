// The review panel: whether the game could have been won, and where it was lost.

/** @import { GameFrames } from "./frames.js" */
/** @import { Viewer } from "./viewer.js" */

import { embedded, one } from "../lib/dom.js";
import { fill, uncapitalise } from "../lib/text.js";
import { frameAt } from "./frames.js";
import { runJob } from "./jobs.js";

/**
 * @typedef {object} Review
 * @property {string} outcome
 * @property {number | null} winnable The version of the last position known to be winnable.
 * @property {number | null} lost The version of the first position known to be lost.
 * @property {boolean} hint_agreed
 * @property {Frame[]} line
 */

/**
 * @param {Viewer} viewer
 * @param {GameFrames} frames The game's, one for each version.
 */
export async function showReview(viewer, frames) {
  const text = one("#review-text");
  /** @type {HTMLProgressElement} */
  const bar = one("#review-progress");
  try {
    /** @type {Review} */
    const review =
      embedded("stored-review") ??
      (await runJob(one("#review").dataset.run ?? "", new URLSearchParams(), {
        progress: ({ done }) => Object.assign(bar, { value: done }),
        waiting: (message) => Object.assign(text, { textContent: message }),
      }));
    const named = review.outcome === "won" ? [] : [review.winnable, review.lost];
    for (const version of named) await frames.fetch(version ?? viewer.playback.index);
    text.textContent = explain(review, viewer, frames).join(" ");
    offerActions(review, viewer, frames);
  } catch (error) {
    text.textContent = /** @type {Error} */ (error).message;
  }
  bar.hidden = true;
}

/**
 * @param {Review} review
 * @param {Viewer} viewer
 * @param {GameFrames} frames
 */
function explain({ outcome, winnable, lost, line, hint_agreed: hintAgreed }, viewer, frames) {
  if (outcome === "won") return [gettext("This game was won: no move of its final line lost it.")];
  if (outcome === "unwinnable") return [gettext("No play could have won this one.")];
  if (winnable === null)
    return [gettext("The solver couldn’t tell whether this one could be won.")];
  const sentences = [gettext("This one could be won.")];
  if (outcome === "still_winnable") {
    sentences.push(gettext("It still could when the game ended."));
  } else if (outcome === "lost_by_move" && lost !== null) {
    const template = gettext("It was lost at move %(number)s: %(move)s.");
    sentences.push(
      fill(template, { number: lost, move: uncapitalise(viewer.label(frames, lost)) }),
    );
  } else {
    const template = gettext(
      "It still could at move %(number)s; after that the solver isn’t sure.",
    );
    sentences.push(fill(template, { number: winnable }));
  }
  if (line.length) {
    const move = uncapitalise(viewer.board.name(line[0].action, frameAt(frames, winnable)));
    sentences.push(fill(gettext("This would have kept the win: %(move)s."), { move }));
  }
  if (hintAgreed) {
    sentences.push(
      gettext("To be fair, the hint, seeing only what was showing, makes the same move."),
    );
  }
  return sentences;
}

/**
 * @param {Review} review
 * @param {Viewer} viewer
 * @param {GameFrames} frames
 */
function offerActions({ outcome, winnable, lost, line }, viewer, frames) {
  if (outcome === "won" || winnable === null) return;
  const losing = outcome === "lost_by_move" ? lost : null;
  const [show, watch, retry] = ["show", "line", "retry"].map((id) => one(`#review-${id}`));
  const [status, showLabel] = [one("#outcome").textContent, show.textContent];
  const showTurningPoint = () => {
    one("#outcome").textContent = status;
    show.textContent = showLabel;
    viewer.playback.pause();
    viewer.load(frames, losing ?? winnable);
    viewer.markLosing(losing);
  };
  show.addEventListener("click", showTurningPoint);
  watch.addEventListener("click", () => {
    one("#outcome").textContent = gettext("The winning line");
    show.textContent = gettext("Back to the game");
    viewer.markLosing(null);
    viewer.load(frames.fork(winnable, line), winnable);
    viewer.playback.play();
  });
  one("[name=version]", retry).setAttribute("value", String(winnable));
  one("#review-actions").hidden = show.hidden = retry.hidden = false;
  watch.hidden = !line.length;
  if (viewer.playback.index === 0) showTurningPoint();
  else viewer.markLosing(losing);
}
