// The peg solver page: two boards to edit, and the solver's answer.

import { all, closest, embedded, one } from "../lib/dom.js";
import { fill } from "../lib/text.js";
import { createBoard } from "../pegs/board.js";
import { drawBoard, placePegs, roveWithArrows } from "../pegs/holes.js";
import { writeMove } from "../pegs/side.js";
import { runJob } from "../replay/jobs.js";
import { copiesLink } from "../replay/share.js";
import { Viewer } from "../replay/viewer.js";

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
/** @type {(name: string) => string[]} */
const listed = (name) => field(name).value.match(/\d+/g) ?? [];
const editors = all("[data-editor]").map((element) => ({
  element,
  name: element.dataset.editor ?? "",
  board: one(".board", element),
  setAside: /** @type {string[]} */ ([]),
}));
const viewer = new Viewer(createBoard(one("#board")), one("#solution"));
let search = new AbortController();

for (const editor of editors) {
  const { element, name } = editor;
  element.addEventListener("click", ({ target }) => {
    const hole = closest(target, ".hole")?.dataset.hole;
    const pegs = listed(name);
    if (closest(target, "[data-fill], [data-empty]")) editor.setAside = [];
    if (hole) setHoles(name, (each) => pegs.includes(each) !== (each === hole));
    else if (closest(target, "[data-fill]")) setHoles(name, () => true);
    else if (closest(target, "[data-empty]")) setHoles(name, () => false);
  });
}

form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLSelectElement) return load(target.selectedOptions[0].dataset);
  if (closest(target, "[name=board]")) switchBoard();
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

one("#cancel").addEventListener("click", () => {
  search.abort();
  say(gettext("Cancelled"), "");
  one("#solve").focus();
});

copiesLink(one("#copy-link"), link);
drawEditors();
if ("solvesAtOnce" in form.dataset) solve();
one("#problem-error").scrollIntoView({ block: "nearest" });

/** Pegs in holes that the new board lacks are set aside, and return with a board that has them. */
function switchBoard() {
  for (const editor of editors) {
    const pegs = [...listed(editor.name), ...editor.setAside];
    editor.setAside = pegs.filter((hole) => !holes().includes(hole));
    field(editor.name).value = holes()
      .filter((hole) => pegs.includes(hole))
      .join(" ");
  }
  drawEditors();
}

function drawEditors() {
  for (const { element, name, board } of editors) {
    drawBoard(board, holes(), one("label", element).textContent ?? "");
    placePegs(board, listed(name));
    roveWithArrows(board);
  }
}

/**
 * @param {string} name
 * @param {(hole: string) => boolean} hasPeg
 */
function setHoles(name, hasPeg) {
  field(name).value = holes().filter(hasPeg).join(" ");
  edited();
}

/** @param {DOMStringMap} puzzle */
function load({ board, start = "", target = "", diagonal }) {
  if (!board) return;
  field("board").value = board;
  field("start").value = start;
  field("target").value = target;
  field("diagonal").checked = diagonal !== undefined;
  for (const editor of editors) editor.setAside = [];
  drawEditors();
  dropAnswer();
}

function edited() {
  for (const { name, board } of editors) placePegs(board, listed(name));
  /** @type {HTMLSelectElement} */ (one("#load")).value = "";
  dropAnswer();
}

function dropAnswer() {
  search.abort();
  viewer.playback.pause();
  one("#outcome").hidden = one("#solution").hidden = one("#problem-error").hidden = true;
  for (const error of all(".start-error")) error.remove();
}

function problem() {
  const fields = ["board", "start", "target"].map((name) => [name, field(name).value.trim()]);
  return new URLSearchParams([...fields, ["diagonal", field("diagonal").checked ? "1" : "0"]]);
}

function link() {
  return `${location.pathname}?${problem()}`;
}

/**
 * @param {string} verdict
 * @param {string} reason
 */
function say(verdict, reason, isSearching = false) {
  one("#outcome").hidden = false;
  one("#verdict").textContent = verdict;
  one("#reason").textContent = reason;
  one("#searching").hidden = !isSearching;
  one("#solution").hidden = true;
  one("#outcome").scrollIntoView({ block: "nearest" });
}

async function solve() {
  dropAnswer();
  search = new AbortController();
  const { signal } = search;
  history.replaceState(null, "", link());
  say(gettext("Searching…"), "", true);
  one("#search-progress").removeAttribute("value");
  one("#visits").textContent = "";
  const waiting = (/** @type {string} */ message) => say(gettext("Searching…"), message, true);
  try {
    showAnswer(await runJob(form.dataset.run ?? "", problem(), { progress, waiting }, signal));
  } catch (error) {
    if (signal.aborted) return;
    one("#outcome").hidden = true;
    const { message } = /** @type {Error} */ (error);
    Object.assign(one("#problem-error"), { textContent: message, hidden: false });
    one("#problem-error").scrollIntoView({ block: "nearest" });
  }
}

/** @param {{done: number, visits?: number}} news */
function progress({ done, visits = 0 }) {
  one("#search-progress").setAttribute("value", String(done));
  const count = visits.toLocaleString(document.documentElement.lang);
  one("#visits").textContent = fill(gettext("Positions tried: %(count)s"), { count });
}

/** @param {{verdict: string, reason: string | null, frames: Frame[]}} answer */
function showAnswer({ verdict, reason, frames }) {
  const line = frames.at(-1)?.notes.line.map(writeMove).join(", ");
  say(VERDICTS[verdict], reason ?? (line || gettext("This problem is already solved.")));
  if (verdict === "solvable") {
    one("#solution").hidden = false;
    drawBoard(one("#board"), holes(), gettext("Solution"));
    viewer.load(frames, 0);
    one("#outcome").scrollIntoView({ block: "nearest" });
  }
}
