// What stands beside the peg board in play: the moves so far, and a field to type jumps in.

import { create, one, setText } from "../lib/dom.js";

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
  let submitted = "";

  one("#typed-move").addEventListener("submit", (event) => {
    event.preventDefault();
    for (const action of readJumps(field.value)) input.play({ action });
    submitted = field.value;
    field.select();
  });

  return ({ view, notes }) => {
    setText(one("#pegs-left"), view.pegs.length);
    /** @type {string[]} */
    const moves = notes.line.map(writeMove);
    if (line.textContent === moves.join("")) return;
    line.replaceChildren(...moves.map((move) => create("li", "", move)));
    line.scrollTop = line.scrollHeight;
    // A refused jump stays, to be mended; so does anything typed since.
    if (field.value === submitted) field.value = "";
  };
}

/**
 * Splits "63/43/45, 24-44" into jumps. Anything else goes to the server whole, to be explained.
 * @param {string} text
 */
function readJumps(text) {
  const chain = /\d\d(?:\s*[/-]\s*\d\d)+/g;
  const chains = text.match(chain);
  if (!chains || /[^\s,;]/.test(text.replace(chain, ""))) return [text];
  return chains.flatMap((written) => {
    const holes = written.match(/\d\d/g) ?? [];
    return holes.slice(1).map((hole, index) => `${holes[index]}/${hole}`);
  });
}
