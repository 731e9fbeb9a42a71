// The lesson on packages. Each exercise comes with every position that it can reach.

import { all, embedded, one, setText } from "../web/dom.js";
import { fill } from "../web/text.js";
import { createBoard } from "./board.js";
import { between } from "./holes.js";

/**
 * @typedef {object} Exercise A position is its pegs, as text.
 * @property {string} start
 * @property {string} goal
 * @property {string[]} package
 * @property {string[]} area
 * @property {Record<string, {jumps: Record<string, string>, hint: string | null}>} positions
 */

/** @type {Exercise[]} */
const exercises = embedded("exercises");
const [root, status, next] = ["#board", "#lesson-status", "#lesson-next"].map((id) => one(id));
const board = createBoard(root, { play: async ({ action = "" }) => [jump(action)] });
let step = 0;
/** @type {{at: string, gold: string[]}[]} The positions so far, each with the pegs that must go. */
let path = [];

one("#lesson-previous").addEventListener("click", () => turnTo(step - 1));
next.addEventListener("click", () => turnTo(step + 1));
one("#lesson-undo").addEventListener("click", () => {
  if (path.length > 1) path.pop();
  show();
});
one("#lesson-hint").addEventListener("click", () => {
  const { hint } = here();
  if (!hint) return show();
  board.hint(hint);
  setText(status, fill(gettext("Hint: %(move)s."), { move: board.name(hint, picture()) }));
});
begin(Number(new URLSearchParams(location.search).get("step")) - 1);

/** @param {number} index */
function begin(index) {
  step = exercises[index] ? index : 0;
  const { start, goal, package: gone } = exercises[step];
  // Where a step only shifts the helper, that peg isn't one to be taken.
  const arrivals = goal.split(" ").some((hole) => !start.includes(hole));
  path = [{ at: start, gold: arrivals ? [] : gone }];
  for (const [number, section] of all("[data-step]").entries()) section.inert = number !== step;
  for (const hole of all(".hole", root)) {
    hole.classList.toggle("aside", !exercises[step].area.includes(hole.dataset.hole ?? ""));
  }
  history.replaceState(null, "", `?step=${step + 1}`);
  show();
}

/** @param {number} index */
function turnTo(index) {
  if (!exercises[index]) return;
  begin(index);
  one("[data-step]:not([inert]) h2").focus({ preventScroll: true });
}

function here() {
  return exercises[step].positions[path[path.length - 1].at];
}

/** @returns {Picture} */
function picture() {
  const { start, goal, area } = exercises[step];
  const target = goal.split(" ").filter((hole) => area.includes(hole));
  return { view: { pegs: (path.at(-1)?.at ?? start).split(" "), target }, notes: {} };
}

/** @param {string} move */
function jump(move) {
  const at = here().jumps[move];
  const [from, to] = move.split("/");
  if (!at) {
    board.nudge(from);
    setText(status, gettext("Jump over one peg into an empty hole, within the pale patch."));
    return false;
  }
  // A peg keeps its colour as it jumps.
  const { gold } = path[path.length - 1];
  const kept = gold.filter((hole) => hole !== between(from, to));
  path.push({ at, gold: kept.map((hole) => (hole === from ? to : hole)) });
  show();
  if (isDone() && step === exercises.length - 1) board.celebrate();
  return true;
}

function isDone() {
  return path.at(-1)?.at === exercises[step].goal;
}

function show() {
  const isLast = step === exercises.length - 1;
  board.hint(null);
  board.show(picture(), { legal: Object.keys(here().jumps) });
  for (const hole of all(".hole", root)) {
    hole.classList.toggle("gold", path[path.length - 1].gold.includes(hole.dataset.hole ?? ""));
  }
  setText(status, advice(isLast));
  status.classList.toggle("won", isDone());
  next.classList.toggle("primary", isDone());
  next.hidden = isLast;
  one("#lesson-previous").hidden = step === 0;
  one("#lesson-end").hidden = !isLast;
}

/** @param {boolean} isLast */
function advice(isLast) {
  if (isDone()) return isLast ? gettext("You have solved the centre game!") : gettext("Well done!");
  if (!here().hint) return gettext("That can’t be finished from here. Undo a jump.");
  return gettext("On the pale patch, leave pegs only in the rings.");
}
