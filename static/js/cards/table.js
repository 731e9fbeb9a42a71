// The table of every card game. It draws what it is given and reports input; it never touches
// the socket.

/** @import { CardGame, Laid, Pile, Spot } from "./piles.js" */

import { Controls } from "../board/controls.js";
import { shake } from "../board/motion.js";
import { announce } from "../web/announce.js";
import { all, one, setAttribute } from "../web/dom.js";
import { capitalise, fill } from "../web/text.js";
import { CardElements } from "./elements.js";
import { cardName } from "./names.js";
import { readOpenCards, showOpenCards } from "./open_cards.js";
import { afterMove, isInReach, pileWith, startOf } from "./piles.js";
import * as speech from "./speech.js";
import { controlsOf, createSurface, liftOf, pileOf, runFrom } from "./surface.js";

/**
 * Makes a game's `createBoard`.
 * @param {CardGame} game
 * @returns {(root: HTMLElement, input?: BoardInput) => BoardWidget}
 */
export function cardTable(game) {
  /** @type {(picture: Picture) => Laid} */
  const lay = (picture) => ({ ...picture, piles: picture.piles ?? game.piles(picture) });

  return (root, input) => {
    /** @type {ShowOptions & {piles: Pile[]}} */
    let known = { piles: [] };
    const elements = new CardElements(root);
    const surface = createSurface(root, game, () => known);
    const controls = input && new Controls(surface, input);
    const cardsCalled = (/** @type {string} */ piece) =>
      all("[data-card], [data-peek]", root).filter((card) => game.piece(liftOf(card)) === piece);

    return {
      material: "cards",
      keys: game.stock?.keys ?? {},
      waysOut: ["undo", "resign", "newGame"],
      stuckNotice: gettext("No move can make progress from here."),
      name: (move, before) => speech.moveName(game, move, lay(before)),
      describe: (move, before, after) => speech.describeMove(game, move, lay(before), lay(after)),
      find: (piece) => [...cardsCalled(piece), ...all(`[data-face="${piece}"]`, root)],

      pieceOf(move) {
        const card = elements.at(startOf(known.piles, game.route(move, known.piles)));
        return card ? game.piece(liftOf(card)) : "";
      },

      read(picture) {
        const table = lay(picture);
        return speech.readBoard(game, table) + (table.open ? ` ${readOpenCards(table.piles)}` : "");
      },

      show(picture, options = {}) {
        const table = lay(picture);
        const auto = options.auto === known.auto ? [] : (options.auto ?? []);
        const finishing =
          game.finishing?.(known.piles, table.piles) ?? risen(game, table.piles, auto);
        known = { ...options, piles: table.piles };
        const focused = all(":focus", root)[0];
        const duration = elements.arrange(table.piles, finishing);
        showControls(root, game, table, options.legal ?? []);
        showOpenCards(root, table);
        // Moving an element drops its focus. If it is now covered, its pile's top card takes it.
        const isCovered = focused?.inert && focused.isConnected;
        const heir = isCovered ? controlsOf(pileOf(focused)).at(-1) : focused;
        if (heir !== document.activeElement) heir?.focus({ preventScroll: true });
        controls?.refresh();
        return duration;
      },

      deal() {
        if (root.classList.contains("dealing")) elements.deal();
        root.classList.remove("dealing");
      },

      predict: (picture, confirmed, move) =>
        confirmed.legal.includes(move)
          ? afterMove(game, lay(picture), game.piles(confirmed), move)
          : null,

      hint(move) {
        for (const marked of all(".hinted, .hint-target", root)) {
          marked.classList.remove("hinted", "hint-target");
        }
        if (!move) return;
        const route = game.route(move, known.piles);
        const sources =
          route.count === 0
            ? all(`[data-pile="${route.from}"] .slot`, root)
            : runFrom(elements.at(startOf(known.piles, route)));
        for (const source of sources) source.classList.add("hinted");
        for (const target of all(`[data-pile="${route.to}"]`, root)) {
          surface.markerOf(target).classList.add("hint-target");
        }
      },

      nudge(piece) {
        for (const card of cardsCalled(piece)) {
          runFrom(card).forEach(shake);
          const { code, from } = liftOf(card);
          const name = (game.nameOf ?? cardName)(code, from);
          announce(capitalise(fill(gettext("%(card)s has no move."), { card: name })));
        }
      },

      celebrate: async () => (await import("./celebration.js")).celebrate(root),
    };
  };
}

/**
 * Where the cards that went up by themselves now lie, in the order that they went.
 * @param {CardGame} game
 * @param {Pile[]} piles
 * @param {string[]} moves
 * @returns {Pick<Spot, "pile" | "index">[]}
 */
function risen(game, piles, moves) {
  const targets = moves.flatMap((move) => pileWith(piles, game.route(move, piles).to) ?? []);
  return targets.flatMap((pile, turn) => {
    const above = targets.slice(turn).filter((later) => later === pile).length;
    return pile.role === "foundation" ? { pile: pile.id, index: pile.cards.length - above } : [];
  });
}

/**
 * Names the piles, and settles which buttons can be reached at all, and which with Tab.
 * @param {HTMLElement} root
 * @param {CardGame} game
 * @param {Laid} table
 * @param {string[]} legal
 */
function showControls(root, game, table, legal) {
  const routes = legal.map((move) => game.route(move, table.piles));
  for (const pile of table.piles) {
    const element = one(`[data-pile="${pile.id}"]`, root);
    const [slot, ...cards] = all("button", element);
    cards.forEach((card, index) => {
      card.toggleAttribute("inert", !isInReach(pile, index));
      const { code } = pile.cards[index];
      if (game.nameOf && code && !card.inert) card.ariaLabel = game.nameOf(code, pile.id);
      const count = cards.length - index;
      const moves = routes.some((route) => route.from === pile.id && route.count === count);
      setAttribute(card, "tabindex", moves ? "0" : "-1");
    });
    slot.inert = cards.some((card) => !card.inert);
    slot.tabIndex = pile.move && legal.length ? 0 : -1;
    if (game.stock && pile.role === "stock") {
      setAttribute(element, "data-count", cards.length ? String(cards.length) : null);
      setAttribute(slot, "aria-label", game.stock.label(table));
      game.stock.decorate(slot, table);
    } else {
      const label = speech.pileLabel(pile);
      setAttribute(element, "aria-label", label);
      setAttribute(slot, "aria-label", cards.length ? label : speech.emptyPileName(pile));
    }
  }
}
