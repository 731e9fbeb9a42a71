// The peg solver page: two boards to edit, and the solver's answer.

import { preference } from "../preferences/preferences.js";
import { runJob } from "../review/jobs.js";
import { copiesLink } from "../review/share.js";
import { Viewer } from "../review/viewer.js";
import { all, closest, embedded, one, setText } from "../web/dom.js";
import { fill } from "../web/text.js";
import { createBoard } from "./board.js";
import { fetchColours } from "./colours.js";
import { Editor } from "./editor.js";
import { drawBoard } from "./holes.js";
import { onNotation, writeMove, written } from "./notation.js";

/**
 * @typedef {object} Answer
 * @property {string} verdict
 * @property {string[]} moves
 * @property {boolean} proved
 * @property {Frame[]} frames
 * @property {string | null} [reason]
 * @property {string | null} [remark]
 */

/** @type {HTMLFormElement} */
const form = one("#problem");
/** @type {Record<string, string[]>} */
const HOLES = embedded("holes");
/** @type {Record<string, string>} */
const VERDICTS = {
  solvable: gettext("Solved"),
  impossible: gettext("Impossible"),
  unknown: gettext("Undecided"),
};

const field = (/** @type {string} */ name) =>
  /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const holes = () => HOLES[field("board").value];
const editors = all("[data-editor]").map(
  (element) =>
    new Editor(element, {
      readUrl: form.dataset.read ?? "",
      problem,
      holes,
      edited,
      chooseBoard(board) {
        field("board").value = board;
        for (const editor of editors) editor.clear();
        readEditors();
      },
      beforeClick() {
        for (const editor of editors) editor.settle();
      },
    }),
);
const viewer = new Viewer(createBoard(one("#board")), one("#solution"));
const cancelLabel = one("#cancel").textContent ?? "";
let search = new AbortController();
/** @type {Answer | null} The solution on show. */
let best = null;

form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLSelectElement) return load(target.selectedOptions[0].dataset);
  if (closest(target, "[name=board]")) redrawEditors();
  edited();
});

form.addEventListener("submit", (event) => {
  if (event.submitter?.id === "play-this") {
    history.replaceState(null, "", link());
  } else {
    event.preventDefault();
    solve();
  }
});

one("#shorter").addEventListener("click", shorten);

one("#cancel").addEventListener("click", () => {
  search.abort();
  showSearching(false);
  if (!best) say(gettext("Cancelled"), "");
  one(best ? "#shorter" : "#solve").focus();
});

onNotation(() => {
  redrawEditors();
  readEditors();
  if (best) showSolution(best);
});
copiesLink(one("#copy-link"), link);
readEditors();
if ("solvesAtOnce" in form.dataset) solve();
// An editor's own remark can arrive later, and would push the error off the screen.
new ResizeObserver(() => {
  for (const error of all("#problem-error, .start-error", form)) {
    error.scrollIntoView({ block: "nearest" });
  }
}).observe(form);

function redrawEditors() {
  for (const editor of editors) editor.redraw();
}

function readEditors() {
  for (const editor of editors) editor.read();
}

/** @param {DOMStringMap} puzzle */
function load({ board, start = "", target = "", diagonal }) {
  if (!board) return;
  field("board").value = board;
  field("diagonal").checked = diagonal !== undefined;
  field("moves").value = field("solution").value = "";
  for (const [index, pegs] of [start, target].entries()) editors[index].load(pegs.split(" "));
  dropAnswer();
}

function edited() {
  /** @type {HTMLSelectElement} */ (one("#load")).value = "";
  field("solution").value = "";
  readEditors();
  dropAnswer();
}

function dropAnswer() {
  search.abort();
  viewer.playback.pause();
  best = null;
  for (const part of all("#outcome, #solution, #colours, #problem-error")) part.hidden = true;
  for (const error of all(".start-error")) error.remove();
}

function problem() {
  const fields = ["board", "start", "target"].map((name) => [name, field(name).value.trim()]);
  const asked = new URLSearchParams([
    ...fields,
    ["diagonal", field("diagonal").checked ? "1" : "0"],
  ]);
  for (const name of ["moves", "solution"]) {
    if (field(name).value.trim()) asked.set(name, field(name).value.trim());
  }
  return asked;
}

function link() {
  return `${location.pathname}?${problem()}`;
}

/**
 * @param {string} verdict
 * @param {string} reason
 */
function say(verdict, reason, count = "") {
  one("#outcome").hidden = false;
  setText(one("#verdict"), verdict);
  setText(one("#reason"), reason);
  setText(one("#count"), count);
}

/** @param {(string | false | null | undefined)[]} sentences */
function remark(...sentences) {
  setText(one("#remark"), sentences.filter(Boolean).join(" "));
}

/** @param {boolean} isSearching */
function showSearching(isSearching) {
  one("#searching").hidden = !isSearching;
  one("#shorter").hidden = isSearching || !best || best.proved;
  setText(one("#cancel"), best ? gettext("Stop") : cancelLabel);
  one("#search-progress").removeAttribute("value");
  setText(one("#visits"), "");
  remark(best?.remark);
}

async function solve() {
  dropAnswer();
  say(gettext("Searching…"), "");
  const answer = await run();
  if (!answer) return;
  if (answer.verdict === "solvable") showSolution(answer);
  else say(VERDICTS[answer.verdict], answer.reason ?? "");
  showSearching(false);
  const isLostByMoves = answer.verdict === "impossible" && problem().has("moves");
  remark(answer.remark, isLostByMoves && gettext("That is after your moves."));
  one("#outcome").scrollIntoView({ block: "nearest" });
  if (answer.verdict === "impossible") showColours(search.signal);
}

async function shorten() {
  const before = best?.moves.join(" ") ?? "";
  const running = run({ solution: before, shortest: "1" });
  one("#cancel").focus();
  const answer = await running;
  if (!answer) return;
  const hadFocus = document.activeElement === one("#cancel");
  showBetter(answer);
  showSearching(false);
  if (!answer.proved && answer.moves.join(" ") === before) {
    remark(answer.remark, gettext("No shorter one was found in the time allowed."));
  }
  if (hadFocus) one(answer.proved ? ".to-solution a" : "#shorter").focus();
}

/**
 * Resolves to null if the search is stopped, or fails.
 * @param {Record<string, string>} [extra] Fields that go with the problem's.
 * @returns {Promise<Answer | null>}
 */
async function run(extra) {
  search = new AbortController();
  const { signal } = search;
  one("#problem-error").hidden = true;
  showSearching(true);
  one("#searching").scrollIntoView({ block: "nearest" });
  await editors[0].finish();
  if (signal.aborted) return null;
  history.replaceState(null, "", link());
  const fields = { ...Object.fromEntries(problem()), notation: preference("notation") ?? "" };
  const asked = new URLSearchParams({ ...fields, ...extra });
  try {
    return await runJob(form.dataset.run ?? "", asked, { progress, waiting: remark }, signal);
  } catch (error) {
    if (signal.aborted) return null;
    showSearching(false);
    one("#outcome").hidden = !best;
    const textContent = written(/** @type {Error} */ (error).message);
    Object.assign(one("#problem-error"), { textContent, hidden: false });
    one("#problem-error").scrollIntoView({ block: "nearest" });
    return null;
  }
}

/** @param {{done: number, visits?: number, best?: Answer}} news */
function progress({ done, visits = 0, best: better }) {
  one("#search-progress").setAttribute("value", String(done));
  const count = visits.toLocaleString(document.documentElement.lang);
  setText(one("#visits"), fill(gettext("Positions tried: %(count)s"), { count }));
  if (better) showBetter(better);
}

/** @param {Answer} answer The same line again must not disturb whoever is stepping through it. */
function showBetter(answer) {
  const isSame = best?.moves.join() === answer.moves.join();
  if (!isSame || answer.proved) showSolution(answer);
  if (isSame) return;
  field("solution").value = answer.moves.join(" ");
  history.replaceState(null, "", link());
}

/** @param {Answer} answer */
function showSolution(answer) {
  best = answer;
  /** @type {string[]} */
  const line = answer.frames.at(-1)?.notes.line.map(writeMove);
  const count = line.length;
  const template = answer.proved
    ? ngettext("%(count)s move: the shortest.", "%(count)s moves: the shortest.", count)
    : ngettext("%(count)s move: the best found.", "%(count)s moves: the best found.", count);
  if (count) say(VERDICTS.solvable, line.join(", "), fill(template, { count }));
  else say(VERDICTS.solvable, gettext("This problem is already solved."));
  remark(answer.remark);
  one("#solution").hidden = false;
  drawBoard(one("#board"), holes(), gettext("Solution"));
  viewer.playback.pause();
  viewer.load(answer.frames, 0);
}

/** @param {AbortSignal} signal */
async function showColours(signal) {
  const html = await fetchColours(form.dataset.colours ?? "", problem());
  if (signal.aborted || !html) return;
  Object.assign(one("#colours"), { innerHTML: html, hidden: false });
  setText(one("#reason"), gettext("The position class rules it out, as the three colours show."));
  one("#colours").scrollIntoView({ block: "nearest" });
  one("#verdict").scrollIntoView({ block: "nearest" });
}
