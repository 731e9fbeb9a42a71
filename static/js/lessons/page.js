// The lesson player, for any board. Each step comes with every position that it can reach.

import { loadBoard } from "../board/load.js";
import { preference, setPreference } from "../preferences/preferences.js";
import { announce } from "../web/announce.js";
import { all, embedded, isShortcut, one, setText } from "../web/dom.js";
import { fill } from "../web/text.js";

/**
 * @typedef {object} Position As `engine/lessons.py` gives it.
 * @property {Picture} picture
 * @property {Record<string, {to: number, auto: string[]}>} moves
 * @property {Record<string, string>} click
 * @property {boolean} done
 * @property {string | null} hint
 */

/** @type {Record<string, string>} By the keys that they have at the table. */
const BUTTONS = { u: "#lesson-undo", h: "#lesson-hint" };

/** @type {Position[][]} */
const steps = embedded("steps");
const [status, next] = ["#lesson-status", "#lesson-next"].map((id) => one(id));
const { task = "", wrongMove = "", deadEnd = "", finished = "" } = status.dataset;
const { preference: progress = "", guided } = one(".lesson").dataset;
let step = 0;
/** The positions so far, by index. */
let path = [0];
const here = () => steps[step][path[path.length - 1]];
const isLast = () => step === steps.length - 1;
const board = await loadBoard({ play: async (...intents) => intents.map(play) });

one("#lesson-previous").addEventListener("click", () => turnTo(step - 1));
next.addEventListener("click", () => turnTo(step + 1));
one("#lesson-undo").addEventListener("click", () => {
  if (path.length > 1) path.pop();
  show();
});
one("#lesson-hint").addEventListener("click", () => {
  const { hint, picture } = here();
  if (!hint) return show();
  board.hint(hint);
  setText(status, fill(gettext("Hint: %(move)s."), { move: board.name(hint, picture) }));
});
document.addEventListener("keydown", (event) => {
  if (!isShortcut(event) || preference("keys") !== "on") return;
  const key = event.key.toLowerCase();
  if (board.keys[key]) play({ action: board.keys[key] });
  if (BUTTONS[key]) one(BUTTONS[key]).click();
});
begin(Number(new URLSearchParams(location.search).get("step")) - 1);

/** @param {number} index */
function begin(index) {
  step = steps[index] ? index : 0;
  path = [0];
  for (const [number, section] of all("[data-step]").entries()) section.inert = number !== step;
  history.replaceState(null, "", `?step=${step + 1}`);
  show();
}

/** @param {number} index */
function turnTo(index) {
  if (!steps[index]) return;
  begin(index);
  one("[data-step]:not([inert]) h2").focus({ preventScroll: true });
}

/** @param {Intent} intent */
function play({ action, piece }) {
  const { moves, click, picture, done, hint } = here();
  const move = action ?? click[piece ?? ""];
  if (done) {
    // Whoever carries on with the cards has overlooked the button, and would think them frozen.
    turnTo(step + 1);
    return false;
  }
  if (!moves[move]) {
    if (action && board.pieceOf) board.nudge(board.pieceOf(action));
    // The move may well be a legal one, so it is only fair to show the one that is meant.
    if (Object.keys(moves).length === 1) board.hint(hint);
    setText(status, wrongMove);
    return false;
  }
  path.push(moves[move].to);
  show(moves[move].auto);
  announce(board.describe(move, picture, here().picture));
  if (here().done) endStep();
  return true;
}

function endStep() {
  (isLast() ? one("#lesson-end .primary") : next).focus({ preventScroll: !isLast() });
  if (!isLast()) return;
  board.celebrate();
  setPreference(progress, "finished");
}

/** @param {string[]} [auto] */
function show(auto) {
  const { picture, moves, click, done, hint } = here();
  board.hint(null);
  board.show(picture, { legal: Object.keys(moves), click, auto });
  if (guided !== undefined) board.hint(hint);
  if (done) setText(status, isLast() ? finished : gettext("Well done!"));
  else setText(status, hint ? task : deadEnd);
  status.classList.toggle("won", done);
  next.classList.toggle("primary", done);
  next.hidden = isLast();
  one("#lesson-previous").hidden = step === 0;
  one("#lesson-end").hidden = !(done && isLast());
}
