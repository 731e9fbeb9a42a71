// The holes of a peg board, as elements and as names. Geometry only; no rules.

import { all, create, setAttribute } from "../web/dom.js";
import { fill } from "../web/text.js";
import { written } from "./notation.js";

/** @type {Record<string, number>} What each arrow key adds to a hole's name. */
const STEPS = { ArrowLeft: -10, ArrowRight: 10, ArrowUp: 1, ArrowDown: -1 };

/**
 * Draws an empty board, as templates/pegs/holes.html does.
 * @param {HTMLElement} root
 * @param {string[]} holes
 * @param {string} label
 */
export function drawBoard(root, holes, label) {
  const inReadingOrder = holes.toSorted((a, b) => b[1].localeCompare(a[1]) || a.localeCompare(b));
  const buttons = inReadingOrder.map((hole) => {
    const button = create("button", "hole", create("span", "body"));
    button.type = "button";
    button.dataset.hole = hole;
    return button;
  });
  const board = create("div", "pegs", ...buttons);
  root.replaceChildren(Object.assign(board, { role: "group", ariaLabel: label }));
}

/**
 * @param {HTMLElement} root
 * @param {string} hole
 * @returns {HTMLElement | undefined}
 */
export function holeAt(root, hole) {
  return all(".hole", root).find((button) => button.dataset.hole === hole);
}

/**
 * @param {HTMLElement} root
 * @param {string[]} pegs
 */
export function placePegs(root, pegs) {
  for (const button of all(".hole", root)) {
    const hole = button.dataset.hole ?? "";
    const hasPeg = pegs.includes(hole);
    button.toggleAttribute("data-peg", hasPeg);
    const template = hasPeg ? gettext("Peg in %(hole)s") : gettext("Empty hole %(hole)s");
    setAttribute(button, "aria-label", fill(template, { hole: written(hole) }));
  }
}

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} from
 * @param {string} key
 */
export function neighbour(root, from, key) {
  return holeAt(root, String(Number(from.dataset.hole) + STEPS[key]));
}

/**
 * Makes a board of choices one stop for Tab, with the arrow keys moving inside it.
 * @param {HTMLElement} root
 */
export function roveWithArrows(root) {
  const moveStop = (/** @type {EventTarget | null | undefined} */ to) => {
    for (const button of all(".hole", root)) button.tabIndex = button === to ? 0 : -1;
  };
  moveStop(holeAt(root, "44"));
  root.onkeydown = (event) => {
    const next = neighbour(root, /** @type {HTMLElement} */ (event.target), event.key);
    if (event.key in STEPS) event.preventDefault();
    if (!next) return;
    moveStop(next);
    next.focus();
  };
}

/**
 * The hole halfway between two others.
 * @param {string} from
 * @param {string} to
 */
export function between(from, to) {
  return String((Number(from) + Number(to)) / 2);
}

/** @param {HTMLElement} root */
export function pegsOn(root) {
  return all("[data-peg]", root).map((button) => button.dataset.hole ?? "");
}
