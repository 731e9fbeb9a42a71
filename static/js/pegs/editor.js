// A start or a target on the solver page: a board to click, and the same thing as text.

import { closest, one, setText } from "../lib/dom.js";
import { post } from "../lib/http.js";
import { drawBoard, pegsOn, placePegs, roveWithArrows } from "./holes.js";
import { written } from "./notation.js";

const PAUSE_MS = 250;
/** A plain list of holes is shown at once. Anything else is for the server to read. */
const PLAIN = /^\s*(?:[1-7]{2}(?:[ ,]+|$))*$/;

/**
 * @typedef {object} EditorPage
 * @property {string} readUrl
 * @property {() => string} board
 * @property {() => string[]} holes
 * @property {(board: string) => void} chooseBoard A drawing showed which one it is.
 * @property {() => void} edited
 */

export class Editor {
  /** @type {string[]} Pegs in holes that this board lacks. They return with one that has them. */
  #setAside = [];
  #typing = 0;
  #element;
  #page;
  #board;
  #field;

  /**
   * @param {HTMLElement} element
   * @param {EditorPage} page
   */
  constructor(element, page) {
    this.#element = element;
    this.#page = page;
    this.#board = one(".board", element);
    this.#field = /** @type {HTMLTextAreaElement} */ (one("textarea", element));
    this.#field.addEventListener("input", () => this.#typed());
    element.addEventListener("click", ({ target }) => this.#clicked(target));
    this.#draw();
    this.#typed();
    if (PLAIN.test(this.#field.value)) this.#field.value = written(this.#field.value);
  }

  /** @param {string[]} pegs They may be of either board. */
  load(pegs) {
    const holes = this.#page.holes();
    this.#setAside = pegs.filter((hole) => !holes.includes(hole));
    this.#draw();
    this.#set((hole) => pegs.includes(hole));
  }

  /** After a change of board, or of notation. */
  redraw() {
    this.load([...pegsOn(this.#board), ...this.#setAside]);
  }

  #draw() {
    drawBoard(this.#board, this.#page.holes(), one("label", this.#element).textContent ?? "");
    roveWithArrows(this.#board);
  }

  /** @param {(hole: string) => boolean} hasPeg */
  #set(hasPeg) {
    clearTimeout(this.#typing);
    const pegs = this.#page.holes().filter(hasPeg);
    this.#field.value = written(pegs.join(" "));
    this.#show(pegs);
  }

  /**
   * @param {string[]} pegs
   * @param {string | null} [remark] How a drawing was read.
   */
  #show(pegs, remark) {
    placePegs(this.#board, pegs);
    setText(one("[role=status]", this.#element), remark ?? "");
    one("[data-swap]", this.#element).hidden = !remark;
  }

  /** @param {EventTarget | null} target */
  #clicked(target) {
    const button = closest(target, "button");
    if (!button) return;
    const [{ hole, fill, swap }, pegs] = [button.dataset, pegsOn(this.#board)];
    if (!hole) this.#setAside = [];
    if (hole) {
      this.#set((each) => pegs.includes(each) !== (each === hole));
    } else if (swap === undefined) {
      this.#set(() => fill !== undefined);
    } else {
      this.#set((each) => !pegs.includes(each));
      this.#show(pegsOn(this.#board), gettext("Pegs and holes were swapped."));
    }
    this.#page.edited();
  }

  #typed() {
    const text = this.#field.value;
    clearTimeout(this.#typing);
    if (PLAIN.test(text)) this.#show(text.match(/\d\d/g) ?? []);
    else this.#typing = setTimeout(() => this.#read(text), PAUSE_MS);
  }

  /** @param {string} text */
  async #read(text) {
    const fields = { board: this.#page.board(), part: this.#field.name, text };
    const { board, pegs, remark, error } = await post(
      this.#page.readUrl,
      new URLSearchParams(fields),
    )
      .then((response) => response.json())
      .catch(() => ({ error: gettext("The site can’t be reached. Try again.") }));
    if (text !== this.#field.value) return;
    if (error) {
      one("[data-swap]", this.#element).hidden = true;
      return setText(one("[role=status]", this.#element), written(error));
    }
    if (board !== this.#page.board()) {
      this.#page.chooseBoard(board);
      this.#setAside = [];
      this.#field.value = text;
    }
    this.#show(pegs, remark);
  }
}
