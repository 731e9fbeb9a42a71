// Laying a deal out card by card, from a pack that knows which are left.

import { cardIndex, cardName, RANKS, SUITS } from "../cards/names.js";
import { create, one, setAttribute } from "../web/dom.js";
import { capitalise, fill } from "../web/text.js";

/** @typedef {{tableau: string[][], stock: string[]}} Deal */

const PACK = SUITS.flatMap((suit) => [...RANKS].map((rank) => rank + suit));
const SIZES = [1, 2, 3, 4, 5, 6, 7];
const IN_COLUMNS = 28;
const PLACE_NAMES = [
  ...SIZES.flatMap((column) => SIZES.slice(0, column).map((depth) => placeName(column, depth))),
  ...PACK.slice(IN_COLUMNS).map((_, index) =>
    fill(gettext("stock, card %(number)s to be turned"), { number: index + 1 }),
  ),
];
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {number} column
 * @param {number} depth
 */
function placeName(column, depth) {
  const template =
    depth === column
      ? gettext("column %(column)s, the face-up card")
      : gettext("column %(column)s, hidden card %(depth)s");
  return fill(template, { column, depth });
}

/**
 * @template T
 * @param {T[]} places
 */
function inPiles(places) {
  const tableau = SIZES.map((size) => places.slice((size * (size - 1)) / 2).slice(0, size));
  return { tableau, stock: places.slice(IN_COLUMNS) };
}

export class Picker {
  /** @type {string[]} The card in each place, column by column and then the stock; or "". */
  #cards = PACK.map(() => "");
  #current = 0;
  /** @type {number[]} The places, in the order that they were filled. */
  #filled = [];
  #places = PACK.map((_, place) => chip(() => this.#empty(place)));
  #pack = PACK.map((card) => chip(() => this.#put(card)));
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
    const { tableau, stock } = inPiles(this.#places);
    one("#places").append(
      ...tableau.map((column, index) => create("div", "", caption(String(index + 1)), ...column)),
      create("div", "in-stock", caption(gettext("Stock, next card first")), ...stock),
    );
    one("#pack").append(...this.#pack);
    for (const [index, card] of PACK.entries()) {
      paint(this.#pack[index], card, capitalise(cardName(card)));
    }
    rove(one("#places"), this.#places);
    rove(one("#pack"), this.#pack);
    one("#take-back").addEventListener("click", () => this.#empty(this.#filled.at(-1) ?? 0));
    one("#fill-rest").addEventListener("click", () => this.#shuffleIn());
    one("#start-over").addEventListener("click", () => {
      this.load(null);
      changed();
    });
    this.#draw();
  }

  get left() {
    return PACK.filter((card) => !this.#cards.includes(card));
  }

  /** @returns {Deal} */
  get deal() {
    return inPiles(this.#cards);
  }

  /** @param {Deal | null} deal */
  load(deal) {
    this.#cards = deal ? [...deal.tableau.flat(), ...deal.stock] : PACK.map(() => "");
    this.#filled = deal ? [...PACK.keys()] : [];
    this.#current = this.#cards.indexOf("");
    this.#draw();
  }

  /** @param {string} card */
  #put(card) {
    if (this.#cards.includes(card)) return;
    this.#place(card);
    this.#edited();
  }

  /** @param {string} card */
  #place(card) {
    this.#cards[this.#current] = card;
    this.#filled.push(this.#current);
    const next = this.#cards.indexOf("", this.#current);
    this.#current = next < 0 ? this.#cards.indexOf("") : next;
  }

  /** @param {number} place */
  #empty(place) {
    this.#cards[place] = "";
    this.#filled = this.#filled.filter((each) => each !== place);
    this.#current = place;
    this.#edited();
  }

  #shuffleIn() {
    const { left } = this;
    while (left.length) this.#place(left.splice(Math.floor(Math.random() * left.length), 1)[0]);
    this.#edited();
  }

  #edited() {
    this.#draw();
    this.#changed();
  }

  #draw() {
    for (const [place, card] of this.#cards.entries()) {
      const values = { place: PLACE_NAMES[place], card: card ? cardName(card) : gettext("empty") };
      paint(this.#places[place], card, capitalise(fill(gettext("%(place)s: %(card)s"), values)));
      setAttribute(this.#places[place], "aria-current", place === this.#current ? "true" : null);
    }
    const { left } = this;
    for (const [index, card] of PACK.entries()) {
      setAttribute(this.#pack[index], "aria-disabled", left.includes(card) ? null : "true");
    }
    one("#picking").textContent = left.length
      ? fill(gettext("Next: %(place)s. Cards left: %(count)s."), {
          place: PLACE_NAMES[this.#current],
          count: left.length,
        })
      : gettext("Every card is placed. Choose one to take it back.");
  }
}

/** @param {() => void} onclick */
function chip(onclick) {
  return Object.assign(create("button", "chip"), { type: "button", tabIndex: -1, onclick });
}

/** @param {string} text */
function caption(text) {
  return Object.assign(create("small", "", text), { ariaHidden: "true" });
}

/**
 * @param {HTMLElement} button
 * @param {string} card
 * @param {string} label
 */
function paint(button, card, label) {
  setAttribute(button, "data-index", card ? cardIndex(card) : null);
  setAttribute(button, "data-suit", card[1] ?? null);
  setAttribute(button, "aria-label", label);
}

/**
 * One tab stop for the group, and arrows that go to the nearest button in their direction.
 * @param {HTMLElement} group
 * @param {HTMLElement[]} buttons
 */
function rove(group, buttons) {
  buttons[0].tabIndex = 0;
  group.addEventListener("focusin", ({ target }) => {
    for (const button of buttons) button.tabIndex = button === target ? 0 : -1;
  });
  group.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [right, down] = ARROWS[event.key];
    const from = /** @type {HTMLElement} */ (event.target).getBoundingClientRect();
    const ahead = buttons.flatMap((button) => {
      const { x, y } = button.getBoundingClientRect();
      const along = (x - from.x) * right + (y - from.y) * down;
      const across = Math.abs((x - from.x) * down + (y - from.y) * right);
      return along > 1 ? [{ button, distance: along + 3 * across }] : [];
    });
    ahead.sort((a, b) => a.distance - b.distance)[0]?.button.focus();
  });
}
