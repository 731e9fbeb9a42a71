// A start or a target on the solver page: a board to click, and the same thing as text.

import { closest, create, one, setText } from "../web/dom.js";
import { post } from "../web/http.js";
import { fill } from "../web/text.js";
import { drawBoard, pegsOn, placePegs, roveWithArrows } from "./holes.js";
import { written } from "./notation.js";

const PAUSE_MS = 250;
const IN_LUCAS_NUMBERS = /^\s*(?:[1-7]{2}(?:[ ,]+|$))*$/;

/**
 * @typedef {object} EditorPage
 * @property {string} readUrl
 * @property {() => URLSearchParams} problem Each drawing is read in the light of the other part.
 * @property {() => string[]} holes
 * @property {(board: string) => void} chooseBoard A drawing of the start showed which one it is.
 * @property {() => void} beforeClick
 * @property {() => void} edited
 */

/** @typedef {{mark: string, pegs: string[]}} Choice One way to read a drawing. */

export class Editor {
  /** @type {string[]} Pegs in holes that this board lacks. They return with one that has them. */
  #setAside = [];
  #typing = 0;
  /** Whether the board shows what the text says. */
  #isRead = false;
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
    element.addEventListener("click", ({ target }) => this.#clicked(target));
    this.#draw();
    if (IN_LUCAS_NUMBERS.test(this.#field.value)) this.#field.value = written(this.#field.value);
  }

  /** @param {string[]} pegs They may be of either board. */
  load(pegs) {
    const holes = this.#page.holes();
    this.#setAside = pegs.filter((hole) => !holes.includes(hole));
    this.#draw();
    this.#set((hole) => pegs.includes(hole));
  }

  /** After a change of notation, or of the board by hand. Text that couldn't be read stays. */
  redraw() {
    if (this.#isRead) this.load([...pegsOn(this.#board), ...this.#setAside]);
    else this.#draw();
  }

  /** After a drawing has changed the board. The text stays, so that no peg goes unnoticed. */
  clear() {
    this.#setAside = [];
    this.#draw();
  }

  /** Turns a drawing into its list of holes, which no change to the other part can turn round. */
  settle() {
    if (this.#isRead) this.#field.value = written(pegsOn(this.#board).sort().join(" "));
  }

  /** Shows what the text says, or why it can't be read. */
  read() {
    const words = this.#field.value.split(/[\s,]+/).filter(Boolean);
    const listed = this.#page.holes().filter((hole) => words.includes(written(hole)));
    // A plain list of holes is shown at once. Anything else is for the server to read.
    if (listed.length === words.length) return this.#show(listed);
    clearTimeout(this.#typing);
    this.#isRead = false;
    this.#typing = setTimeout(() => this.#ask(), PAUSE_MS);
  }

  /** Resolves once a text of several rows has been read, as a drawing may change the board. */
  async finish() {
    if (!this.#isRead && /[\n/]/.test(this.#field.value)) await this.#ask();
  }

  #draw() {
    drawBoard(this.#board, this.#page.holes(), one("label", this.#element).textContent ?? "");
    roveWithArrows(this.#board);
  }

  /** @param {(hole: string) => boolean} hasPeg */
  #set(hasPeg) {
    const pegs = this.#page.holes().filter(hasPeg);
    this.#field.value = written(pegs.join(" "));
    this.#show(pegs);
  }

  /**
   * @param {string[]} pegs
   * @param {string | null} [remark] How a drawing was read.
   */
  #show(pegs, remark) {
    clearTimeout(this.#typing);
    this.#isRead = true;
    placePegs(this.#board, pegs);
    const others = this.#page.holes().filter((hole) => !pegs.includes(hole));
    const swap = () => this.#choice(gettext("Swap pegs and holes"), others);
    this.#say(remark ?? "", remark ? [swap()] : []);
  }

  /**
   * @param {string} remark
   * @param {HTMLElement[]} [choices]
   */
  #say(remark, choices = []) {
    setText(one("[role=status]", this.#element), remark);
    one("[data-choices]", this.#element).replaceChildren(...choices);
  }

  /**
   * @param {string} label
   * @param {string[]} pegs What a click on it leaves on the board.
   */
  #choice(label, pegs) {
    const button = Object.assign(create("button", "button", label), { type: "button" });
    button.dataset.pegs = pegs.join(" ");
    return button;
  }

  /** @param {EventTarget | null} target */
  #clicked(target) {
    const button = closest(target, "button");
    if (!button) return;
    const [{ hole, pegs: chosen = "" }, pegs] = [button.dataset, pegsOn(this.#board)];
    this.#page.beforeClick();
    if (hole) {
      this.#set((each) => pegs.includes(each) !== (each === hole));
    } else {
      this.#setAside = [];
      this.#set((each) => "fill" in button.dataset || chosen.includes(each));
    }
    // A choice goes once it is made, and would take the focus with it.
    if (!button.isConnected) one('.hole[tabindex="0"]', this.#board).focus();
    this.#page.edited();
  }

  async #ask() {
    clearTimeout(this.#typing);
    const problem = this.#page.problem();
    const fields = new URLSearchParams([...problem, ["part", this.#field.name]]);
    /** @type {{board?: string, pegs?: string[], choices?: Choice[], remark?: string, error?: string}} */
    const { board, pegs, choices, remark, error } = await post(this.#page.readUrl, fields)
      .then((response) => response.json())
      .catch(() => ({ error: gettext("The site can’t be reached. Try again.") }));
    if (String(problem) !== String(this.#page.problem())) return this.read();
    if (board && board !== problem.get("board")) this.#page.chooseBoard(board);
    if (pegs) return this.#show(pegs, remark);
    const template = gettext("“%(mark)s” is the peg");
    const buttons = choices?.map(({ mark, pegs }) => this.#choice(fill(template, { mark }), pegs));
    if (choices) placePegs(this.#board, []);
    this.#say(written(error ?? remark ?? ""), buttons);
  }
}
