// Moves drawn over a board as arrows, and a ring round the piece that a reason names.

/** @import { Choice } from "./notes.js" */

import { all, create, one } from "../web/dom.js";
import { shape } from "./graph.js";
import { percent } from "./notes.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{played?: Choice, better?: Choice, piece?: string}} Drawing */

/** How far from a hole's centre its name reaches, as a part of its width. */
const NAME_REACH = 0.23;

export class Arrows {
  #felt = one(".stage .felt");
  #layer = create("div", "arrows");
  #draw = () => {};

  constructor() {
    this.#layer.ariaHidden = "true";
    this.#felt.append(this.#layer);
    new ResizeObserver(() => this.#draw()).observe(this.#felt);
  }

  clear() {
    this.#draw = () => {};
    this.#layer.replaceChildren();
  }

  /**
   * @param {BoardWidget} board
   * @param {HTMLElement} root The board's own element.
   * @param {Drawing} drawing
   */
  show(board, root, { played, better, piece }) {
    this.#draw = () => {
      const svg = shape("svg", {});
      this.#layer.replaceChildren(svg);
      for (const [kind, choice] of Object.entries({ played, better })) {
        if (choice) this.#arrow(svg, kind, choice, endsOf(board, root, choice.moves));
      }
      for (const element of piece ? board.find(piece) : []) {
        const { x, y, width, height } = this.#boxOf(element);
        svg.prepend(shape("rect", { class: "named", x, y, width, height, rx: 6 }));
      }
    };
    this.#draw();
  }

  /** @param {HTMLElement} element */
  #boxOf(element) {
    const [box, felt] = [element, this.#felt].map((each) => each.getBoundingClientRect());
    return new DOMRect(box.x - felt.x, box.y - felt.y, box.width, box.height);
  }

  /**
   * @param {SVGElement} svg
   * @param {string} kind
   * @param {Choice} choice
   * @param {HTMLElement[]} ends
   */
  #arrow(svg, kind, { chance }, ends) {
    if (!ends.length) return;
    const boxes = ends.map((end) => this.#boxOf(end));
    const size = Math.max(5, boxes[0].width / 11);
    const side = kind === "played" ? -1 : 1;
    if (ends[0].dataset.hole) {
      const halves = jumpOutlines(boxes, side);
      svg.append(...halves.map((points) => shape("polygon", { class: kind, points })));
      return;
    }
    // The two keep apart where they share a card, and clear of its index.
    const [from, to] = boxes.map(({ x, y, width, height }) => ({
      x: x + width / 2 + side * size * 1.5,
      y: y + height * (height > width ? 0.62 : 0.5),
    }));
    // A tap on the stock has no other end: the arrow points at the pile.
    const [tail, tip] = to ? [from, to] : [{ x: from.x, y: from.y + 9 * size }, from];
    svg.append(shape("polygon", { class: kind, points: outline(tail, tip, size) }));
    if (chance === undefined) return;
    const label = create("span", `chance ${kind}`, percent(chance));
    const along = to ? 0.5 + side * 0.14 : -0.15 - side * 0.15;
    label.style.left = `${tail.x + (tip.x - tail.x) * along}px`;
    label.style.top = `${tail.y + (tip.y - tail.y) * along}px`;
    this.#layer.append(label);
  }
}

/**
 * Where a choice starts and ends: a board marks both when it shows a hint.
 * @param {BoardWidget} board
 * @param {HTMLElement} root
 * @param {string[]} moves
 */
function endsOf(board, root, moves) {
  const marked = (/** @type {string} */ move) => {
    board.hint(move);
    return [".hinted", ".hint-target"].map((mark) => all(mark, root)[0]);
  };
  const [from, to] = marked(moves[0]);
  // Taps on the stock lead to wherever the card that they reach is going.
  const ends = [from, to ?? marked(moves[moves.length - 1])[1]];
  board.hint(null);
  return from ? ends.filter(Boolean) : [];
}

/**
 * A jump as two short arrows, which fit between the names of its three holes.
 * @param {DOMRect[]} holes Where it starts and lands.
 * @param {number} side Two jumps along one line keep to opposite sides of it.
 */
function jumpOutlines([from, to], side) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  const size = from.width / 9;
  const aside = (side * (Math.sign(dx) || Math.sign(dy)) * size) / length;
  const at = (/** @type {number} */ part) => ({
    x: from.x + from.width / 2 + dx * part - dy * aside,
    y: from.y + from.height / 2 + dy * part + dx * aside,
  });
  const gap = (NAME_REACH * from.width) / Math.max(Math.abs(dx), Math.abs(dy));
  return [0, 0.5].map((half) => outline(at(half + gap), at(half + 0.5 - gap), size));
}

/**
 * @param {Point} tail
 * @param {Point} tip
 * @param {number} size The shaft's width.
 */
function outline(tail, tip, size) {
  const length = Math.hypot(tip.x - tail.x, tip.y - tail.y) || 1;
  const [dx, dy] = [(tip.x - tail.x) / length, (tip.y - tail.y) / length];
  const neck = length - 2.6 * size;
  const half = [
    [0, size / 2],
    [neck, size / 2],
    [neck, 1.5 * size],
  ];
  return [...half, [length, 0], ...half.toReversed().map(([along, out]) => [along, -out])]
    .map(([along, out]) => `${tail.x + dx * along - dy * out},${tail.y + dy * along + dx * out}`)
    .join(" ");
}
