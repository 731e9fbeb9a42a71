// The lesson player, for any board. Each step comes with every position that it can reach.

import { loadBoard } from "../board/load.js";
import { preference } from "../preferences/preferences.js";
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

/** @type {Position[][]} */
const steps = embedded("steps");
const [status, next] = ["#lesson-status", "#lesson-next"].map((id) => one(id));
const { task = "", wrongMove = "", deadEnd = "", finished = "" } = status.dataset;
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
  const action = board.keys[event.key.toLowerCase()];
  if (action && isShortcut(event) && preference("keys") === "on") play({ action });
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
  const { moves, click, picture, done } = here();
  const move = action ?? click[piece ?? ""];
  if (done) return false;
  if (!moves[move]) {
    if (action && board.pieceOf) board.nudge(board.pieceOf(action));
    setText(status, wrongMove);
    return false;
  }
  path.push(moves[move].to);
  show(moves[move].auto);
  announce(board.describe(move, picture, here().picture));
  if (here().done && isLast()) board.celebrate();
  return true;
}

/** @param {string[]} [auto] */
function show(auto) {
  const { picture, moves, click, done, hint } = here();
  board.hint(null);
  board.show(picture, { legal: Object.keys(moves), click, auto });
  if (done) setText(status, isLast() ? finished : gettext("Well done!"));
  else setText(status, hint ? task : deadEnd);
  status.classList.toggle("won", done);
  next.classList.toggle("primary", done);
  next.hidden = isLast();
  one("#lesson-previous").hidden = step === 0;
  one("#lesson-end").hidden = !isLast();
}
