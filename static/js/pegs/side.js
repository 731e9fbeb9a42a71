// What stands beside the peg board in play: the moves so far, and a field to type jumps in.

import { create, one, setText } from "../lib/dom.js";

/** How much of an unreadable word the server is sent, to quote in its refusal. */
const QUOTED = 40;

/**
 * One peg's consecutive jumps as a single move: 63/43/45.
 * @param {string[]} jumps
 */
export function writeMove(jumps) {
  return [jumps[0], ...jumps.slice(1).map((jump) => jump.slice(3))].join("/");
}

/**
 * Returns the function that keeps the panel up to date.
 * @param {BoardInput} input
 * @returns {(picture: Picture) => void}
 */
export function connectSidePanel(input) {
  const line = one("#line");
  /** @type {HTMLInputElement} */
  const field = one("#typed-move input");

  one("#typed-move").addEventListener("submit", async (event) => {
    event.preventDefault();
    const typed = field.value;
    const jumps = readJumps(typed);
    field.value = "";
    const played = await input.play(...jumps.map(({ action }) => ({ action })));
    const unplayed = jumps[played.indexOf(false)];
    if (!unplayed) return;
    // From there on the line comes back, to be mended, ahead of anything typed since.
    field.value = `${typed.slice(unplayed.at)} ${field.value}`.trim();
    field.setSelectionRange(0, 0);
  });

  return ({ view, notes }) => {
    setText(one("#pegs-left"), view.pegs.length);
    /** @type {string[]} */
    const moves = notes.line.map(writeMove);
    if (line.textContent === moves.join("")) return;
    line.replaceChildren(...moves.map((move) => create("li", "", move)));
    line.scrollTop = line.scrollHeight;
  };
}

/**
 * Splits "63/43/45, 24-44" into jumps, each with its place in the text. Any other word goes to the
 * server as it is, to be explained.
 * @param {string} text
 */
function readJumps(text) {
  const words = text.matchAll(/(\d\d(?:\s*[/-]\s*\d\d)+)(?![^\s,;])|[^\s,;]+/g);
  return [...words].flatMap(({ 0: word, 1: chain, index }) => {
    if (!chain) return [{ action: word.slice(0, QUOTED), at: index }];
    const holes = [...chain.matchAll(/\d\d/g)];
    return holes.slice(1).map(([landing], turn) => ({
      action: `${holes[turn][0]}/${landing}`,
      at: index + holes[turn].index,
    }));
  });
}
