// What stands beside the peg board in play: the moves so far, and a field to type jumps in.

import { preference } from "../preferences/preferences.js";
import { create, one, setText } from "../web/dom.js";
import { post } from "../web/http.js";
import { onNotation, writeMove, written } from "./notation.js";

/** Stands for a pasted line break, which the field would drop. */
const BREAK = "↵";
/** Moves in the site's own notation need no reading, and so can be typed offline. */
const PLAIN = /^[\s,]*(?:[1-7]{2}(?:[/-][1-7]{2})+(?:[\s,]+|$))+$/;

/**
 * @typedef {object} Reading
 * @property {{action: string, at: number}[]} [jumps] Each with its offset in the text.
 * @property {string | null} [remark]
 * @property {string} [error]
 */

/**
 * Returns the function that keeps the panel up to date.
 * @param {BoardInput} input
 * @returns {(picture: Picture) => void}
 */
export function connectSidePanel(input) {
  const [line, form, remark] = ["#line", "#typed-move", "#typed-remark"].map((id) => one(id));
  /** @type {HTMLInputElement} */
  const field = one("input", form);
  /** @type {Picture} */
  let shown;
  let reading = Promise.resolve();

  field.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text").trim() ?? "";
    if (!/[\r\n]/.test(text)) return;
    event.preventDefault();
    const { selectionStart: start, selectionEnd: end } = field;
    field.setRangeText(text.replace(/\r\n?|\n/g, BREAK), start ?? 0, end ?? 0, "end");
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = field.value;
    field.value = "";
    setText(remark, "");
    // In turn, so that a plain jump can't overtake a line that is still being read.
    reading = reading.then(async () => {
      const text = typed.replaceAll(BREAK, "\n");
      play(typed, PLAIN.test(text) ? readPlain(text) : await read(form, text, shown));
    });
  });

  /**
   * @param {string} typed
   * @param {Reading} reading
   */
  async function play(typed, { jumps = [], remark: said, error }) {
    setText(remark, error ?? said ?? (jumps.length ? "" : gettext("There is no jump in that.")));
    const played = await input.play(...jumps.map(({ action }) => ({ action })));
    const unplayed = jumps.length ? jumps[played.indexOf(false)] : { at: 0 };
    if (!unplayed) return;
    // From there on the line comes back, to be mended, ahead of anything typed since.
    field.value = `${[...typed].slice(unplayed.at).join("")} ${field.value}`.trim();
    field.setSelectionRange(0, 0);
  }

  function draw() {
    setText(one("#pegs-left"), shown.view.pegs.length);
    if (field.placeholder !== written("63/43")) field.placeholder = written("63/43");
    /** @type {string[]} */
    const moves = shown.notes.line.map(writeMove);
    if (line.textContent === moves.join("")) return;
    line.replaceChildren(...moves.map((move) => create("li", "", move)));
    line.scrollTop = line.scrollHeight;
  }

  // A pasted line may end the game, and the result then covers what was said of it.
  new MutationObserver(() => {
    const honours = remark.textContent ? document.querySelector("#result .honours") : null;
    honours?.append(create("li", "", remark.textContent ?? ""));
  }).observe(one("#result"), { childList: true });

  onNotation(draw);
  return (picture) => {
    shown = picture;
    draw();
  };
}

/**
 * @param {string} text
 * @returns {Reading}
 */
function readPlain(text) {
  const jumps = [...text.matchAll(/(\d\d)[/-](?=(\d\d))/g)];
  return { jumps: jumps.map(({ 1: from, 2: to, index: at }) => ({ action: `${from}/${to}`, at })) };
}

/**
 * @param {HTMLElement} form
 * @param {string} moves
 * @param {Picture} picture The position that they start from.
 * @returns {Promise<Reading>}
 */
function read(form, moves, { view }) {
  const [start, target] = [view.pegs, view.target ?? []].map((holes) => holes.join(" "));
  const fields = { board: view.board, diagonal: String(view.diagonal), start, target, moves };
  const asked = new URLSearchParams({ ...fields, notation: preference("notation") ?? "" });
  return post(form.dataset.read ?? "", asked, AbortSignal.timeout(10_000))
    .then((response) => response.json())
    .catch(() => ({ error: gettext("That needs the connection, so it was not played.") }));
}
