// The Klondike board. It draws what it is given and reports input; it never touches the socket.

/** @import { Notes, View } from "./layout.js" */

import { Controls } from "../board/controls.js";
import { shake, throwConfetti } from "../board/motion.js";
import { cardChip } from "../cards/faces.js";
import { cardName } from "../cards/names.js";
import { Piles } from "../cards/piles.js";
import { announce } from "../web/announce.js";
import { all, one, setAttribute, setText } from "../web/dom.js";
import { capitalise, fill, signed } from "../web/text.js";
import { afterMove, spotsOf } from "./layout.js";
import { readOpenCards, showOpenCards } from "./open_cards.js";
import * as speech from "./speech.js";
import { controlsOf, createSurface, pileOf } from "./surface.js";

/**
 * @param {HTMLElement} root
 * @param {BoardInput} [input]
 * @returns {BoardWidget}
 */
export function createBoard(root, input) {
  /** @type {ShowOptions} */
  let known = {};
  const piles = new Piles(root);
  const surface = createSurface(root, () => known);
  const controls = input && new Controls(surface, input);
  const pile = (/** @type {string} */ name) => one(`[data-pile="${name}"]`, root);

  return {
    material: "cards",
    keys: { d: "draw" },
    waysOut: ["undo", "resign", "newGame"],
    stuckNotice: gettext("No move can make progress from here."),
    name: (move, before) => speech.moveName(move, before.view),
    describe: (move, before, after) => speech.describeMove(move, before.view, after.view),
    read: ({ view, notes, open }) =>
      speech.readBoard(view, notes) + (open ? ` ${readOpenCards(open)}` : ""),

    show({ view, notes, secrets, open }, options = {}) {
      known = options;
      const focused = all(":focus", root)[0];
      const rises = (options.auto ?? []).filter((move) => move.endsWith("-F"));
      const finishing = rises.map((move) => move.slice(0, 2));
      const duration = piles.arrange(spotsOf(view, secrets ?? open), finishing);
      showControls(root, view, notes, options.legal ?? []);
      showStockOrder(root, secrets?.stock);
      if (open) showOpenCards(open, view.draw);
      // Moving an element drops its focus. If it is now covered, its pile's top card takes it.
      const heir = focused?.inert ? controlsOf(pileOf(focused)).at(-1) : focused;
      if (heir !== document.activeElement) heir?.focus({ preventScroll: true });
      controls?.refresh();
      return duration;
    },

    deal() {
      if (root.classList.contains("dealing"))
        piles.deal(one(".stock .slot", root), (name) => Number(name) > 0);
      root.classList.remove("dealing");
    },

    predict(picture, confirmed, move) {
      if (!confirmed.legal.includes(move)) return null;
      const view = afterMove(picture.view, confirmed.view, move);
      const { passes_left: passes } = picture.notes;
      if (move !== "draw" || picture.view.stock || passes === undefined) {
        return view && { ...picture, view };
      }
      return passes ? { view, notes: { ...picture.notes, passes_left: passes - 1 } } : null;
    },

    hint(move) {
      for (const marked of all(".hinted, .hint-target", root)) {
        marked.classList.remove("hinted", "hint-target");
      }
      if (move === "draw") one(".stock .slot", root).classList.add("hinted");
      if (!move || move === "draw") return;
      const [code, place] = move.split("-");
      for (const card of surface.carried(code)) card.classList.add("hinted");
      surface.markerOf(pile(place === "F" ? code[1] : place)).classList.add("hint-target");
    },

    nudge(code) {
      surface.carried(code).forEach(shake);
      announce(capitalise(fill(gettext("%(card)s has no move."), { card: cardName(code) })));
    },

    celebrate() {
      piles.dance();
      throwConfetti(root.parentElement ?? root);
    },
  };
}

/**
 * Names the piles, and settles which buttons can be reached at all, and which with Tab.
 * @param {HTMLElement} root
 * @param {View} view
 * @param {Notes} notes
 * @param {string[]} legal
 */
function showControls(root, view, notes, legal) {
  const movable = new Set(legal.map((move) => move.split("-")[0]));
  for (const pile of all("[data-pile]:not(.stock)", root)) {
    const name = pile.dataset.pile ?? "";
    const column = view.tableau[Number(name) - 1];
    const label = column
      ? speech.columnName(Number(name) - 1, column.hidden)
      : speech.pileName(name);
    setAttribute(pile, "aria-label", label);
    const [slot, ...cards] = all("button", pile);
    for (const card of cards) {
      card.toggleAttribute("inert", !card.dataset.card || (!column && card !== cards.at(-1)));
      setAttribute(card, "tabindex", movable.has(card.dataset.card ?? "") ? "0" : "-1");
    }
    slot.inert = cards.some((card) => !card.inert);
    slot.tabIndex = -1;
    setAttribute(slot, "aria-label", cards.length ? label : speech.emptyPileName(name));
  }
  const [stock, ...cards] = all(".stock button", root);
  for (const card of cards) card.toggleAttribute("inert", true);
  stock.tabIndex = legal.length ? 0 : -1;
  setAttribute(stock, "data-meaning", view.stock ? "draw" : "put back");
  const { recycle_points: points, passes_left: passes } = notes;
  stock.toggleAttribute("data-spent", view.stock > 0 || view.waste_size === 0 || passes === 0);
  setAttribute(stock, "aria-label", speech.stockName(view, notes));
  setText(one(".cost", stock), points ? signed(points) : "");
  setAttribute(pileOf(stock), "data-count", view.stock ? String(view.stock) : null);
  setAttribute(pileOf(stock), "data-passes", passes === undefined ? null : String(passes));
}

/**
 * @param {HTMLElement} root
 * @param {string[]} [codes] The stock, next card first, where the viewer may see it.
 */
function showStockOrder(root, codes = []) {
  const order = one(".stock-order", root);
  if (order.hidden && !codes.length) return;
  order.hidden = !codes.length;
  order.replaceChildren(gettext("Stock:"), ...codes.map(cardChip));
}
