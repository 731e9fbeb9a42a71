// Laying a deal out card by card, from a deck that knows which are left.

import { cardIndex, cardName } from "../cards/names.js";
import { all, create, one, setAttribute } from "../web/dom.js";
import { capitalise, fill } from "../web/text.js";

/** @typedef {Record<string, string[] | string[][]>} Deal A setup's piles. */

/**
 * @typedef {object} Layout What a variant deals.
 * @property {string[]} deck Twins are listed as often as they come.
 * @property {Record<string, number | number[]>} piles The size of a stock, or of each column.
 * @property {boolean} hides Whether a column shows only its last card.
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Picker {
  /** @type {Layout} */
  #layout = { deck: [], piles: {}, hides: false };
  /** @type {string[]} The card in each spot, pile after pile; or "". */
  #cards = [];
  #current = 0;
  /** @type {number[]} The spots, in the order that they were filled. */
  #filled = [];
  /** @type {{button: HTMLElement, name: string}[]} */
  #spots = [];
  /** @type {Map<string, HTMLElement>} One button for a card and its twins. */
  #deck = new Map();
  #changed;

  /**
   * @param {Layout} layout
   * @param {() => void} changed
   */
  constructor(layout, changed) {
    this.#changed = changed;
    rove(one("#spots"));
    rove(one("#deck"));
    one("#take-back").addEventListener("click", () => this.#empty(this.#filled.at(-1) ?? 0));
    one("#fill-rest").addEventListener("click", () => this.#shuffleIn());
    one("#start-over").addEventListener("click", () => {
      this.load({});
      changed();
    });
    this.use(layout);
  }

  get left() {
    const left = [...this.#layout.deck];
    for (const card of this.#cards.filter(Boolean)) left.splice(left.indexOf(card), 1);
    return left;
  }

  /** @returns {Deal} */
  get deal() {
    const cards = [...this.#cards];
    const take = (/** @type {number} */ size) => cards.splice(0, size);
    return Object.fromEntries(
      Object.entries(this.#layout.piles).map(([key, size]) => [
        key,
        Array.isArray(size) ? size.map(take) : take(size),
      ]),
    );
  }

  /**
   * Starts over on a layout, unless it is the present one. Returns whether it did.
   * @param {Layout} layout
   */
  use(layout) {
    if (JSON.stringify(layout) === JSON.stringify(this.#layout)) return false;
    this.#layout = layout;
    this.#spots = [];
    const piles = Object.values(layout.piles).map((size) =>
      Array.isArray(size) ? this.#columns(size) : this.#stock(size),
    );
    one("#spots").replaceChildren(...piles);
    this.#deck = new Map(layout.deck.map((card) => [card, chip(() => this.#put(card))]));
    one("#deck").replaceChildren(...this.#deck.values());
    one("#deck").style.setProperty("--ranks", `${new Set(layout.deck.map(([rank]) => rank)).size}`);
    for (const group of ["#spots", "#deck"]) one(`${group} button`).tabIndex = 0;
    this.load({});
    return true;
  }

  /** @param {Deal} deal One whose piles don't fit, such as a game under way, leaves it empty. */
  load(deal) {
    const { deck, piles } = this.#layout;
    const fits = Object.entries(piles).every(([key, size]) =>
      Array.isArray(size)
        ? size.every((each, column) => deal[key]?.[column]?.length === each)
        : deal[key]?.length === size,
    );
    this.#cards = fits ? Object.keys(piles).flatMap((key) => deal[key].flat()) : deck.map(() => "");
    this.#filled = fits ? [...deck.keys()] : [];
    this.#current = this.#cards.indexOf("");
    this.#draw();
  }

  /** @param {number[]} sizes */
  #columns(sizes) {
    const { hides } = this.#layout;
    const columns = sizes.map((size, index) => {
      const column = index + 1;
      return this.#pile(String(column), size, (depth) => {
        if (!hides) return fill(gettext("column %(column)s, card %(depth)s"), { column, depth });
        if (depth === size) return fill(gettext("column %(column)s, the face-up card"), { column });
        return fill(gettext("column %(column)s, hidden card %(depth)s"), { column, depth });
      });
    });
    return create("div", hides ? "in-columns hides" : "in-columns", ...columns);
  }

  /** @param {number} size */
  #stock(size) {
    const stock = this.#pile(gettext("Stock, next card first"), size, (number) =>
      fill(gettext("stock, card %(number)s to be turned"), { number }),
    );
    return Object.assign(stock, { className: "in-stock" });
  }

  /**
   * Adds a pile's spots, and returns them under a caption.
   * @param {string} title
   * @param {number} size
   * @param {(number: number) => string} nameOf
   */
  #pile(title, size, nameOf) {
    const pile = create("div", "", caption(title));
    for (let number = 1; number <= size; number++) {
      const spot = this.#spots.length;
      const button = chip(() => this.#empty(spot));
      this.#spots.push({ button, name: nameOf(number) });
      pile.append(button);
    }
    return pile;
  }

  /** @param {string} card */
  #put(card) {
    if (!this.left.includes(card)) return;
    this.#lay(card);
    this.#edited();
  }

  /** @param {string} card */
  #lay(card) {
    this.#cards[this.#current] = card;
    this.#filled.push(this.#current);
    const next = this.#cards.indexOf("", this.#current);
    this.#current = next < 0 ? this.#cards.indexOf("") : next;
  }

  /** @param {number} spot */
  #empty(spot) {
    this.#cards[spot] = "";
    this.#filled = this.#filled.filter((each) => each !== spot);
    this.#current = spot;
    this.#edited();
  }

  #shuffleIn() {
    const { left } = this;
    while (left.length) this.#lay(left.splice(Math.floor(Math.random() * left.length), 1)[0]);
    this.#edited();
  }

  #edited() {
    this.#draw();
    this.#changed();
  }

  #draw() {
    for (const [spot, { button, name }] of this.#spots.entries()) {
      const card = this.#cards[spot];
      const values = { spot: name, card: card ? cardName(card) : gettext("empty") };
      paint(button, card, capitalise(fill(gettext("%(spot)s: %(card)s"), values)));
      setAttribute(button, "aria-current", spot === this.#current ? "true" : null);
    }
    const { left } = this;
    for (const [card, button] of this.#deck) {
      const count = left.filter((each) => each === card).length;
      const name = capitalise(cardName(card));
      paint(button, card, count > 1 ? `${name} × ${count}` : name);
      button.replaceChildren(count > 1 ? caption(`×${count}`) : "");
      setAttribute(button, "aria-disabled", count ? null : "true");
    }
    one("#picking").textContent = left.length
      ? fill(gettext("Next: %(spot)s. Cards left: %(count)s."), {
          spot: this.#spots[this.#current].name,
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
 */
function rove(group) {
  group.addEventListener("focusin", ({ target }) => {
    for (const button of all("button", group)) button.tabIndex = button === target ? 0 : -1;
  });
  group.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [right, down] = ARROWS[event.key];
    const from = /** @type {HTMLElement} */ (event.target).getBoundingClientRect();
    const ahead = all("button", group).flatMap((button) => {
      const { x, y } = button.getBoundingClientRect();
      const along = (x - from.x) * right + (y - from.y) * down;
      const across = Math.abs((x - from.x) * down + (y - from.y) * right);
      return along > 1 ? [{ button, distance: along + 3 * across }] : [];
    });
    ahead.sort((a, b) => a.distance - b.distance)[0]?.button.focus();
  });
}
