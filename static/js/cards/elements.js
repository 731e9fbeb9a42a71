// Keeps the page's card elements in step with a list of piles, and animates the difference.
// So moves, undo, replays and reconnection need no motion of their own.

/** @import { Pile, Spot } from "./piles.js" */

import { bodyOf, GLIDE_MS, glide, isFlying, paced } from "../board/motion.js";
import { all, one } from "../web/dom.js";
import { blankCard, flip, paint } from "./faces.js";

const DEAL_GAP_MS = 26;
const FINISH_GAP_MS = 55;
const FINISH_START_MS = 200;

export class CardElements {
  /** @type {Map<HTMLElement, Spot>} */
  #spots = new Map();
  #root;

  /** @param {HTMLElement} root Already holds the cards, as the server drew them. */
  constructor(root) {
    this.#root = root;
    for (const pile of all("[data-pile]", root)) {
      all(".card", pile).forEach((card, index) => {
        const { card: code = null, up } = card.dataset;
        this.#spots.set(card, { pile: pile.dataset.pile ?? "", index, code, isUp: up === "" });
      });
    }
  }

  /** @param {Spot} [spot] */
  at(spot) {
    return [...this.#spots].find(([, each]) => spot && whereIs(each) === whereIs(spot))?.[0];
  }

  /**
   * Returns how long the motion lasts.
   * @param {Pile[]} table
   * @param {Pick<Spot, "pile" | "index">[]} finishing Cards that arrive one after another.
   */
  arrange(table, finishing) {
    // Drawn before any deal, the page may have more piles and other cards than this variant.
    for (const pile of all("[data-pile]", this.#root)) {
      pile.toggleAttribute("hidden", !table.some(({ id }) => id === pile.dataset.pile));
    }
    const spots = table.flatMap(({ id, cards }) =>
      cards.map((card, index) => ({ ...card, pile: id, index })),
    );
    const before = this.#spots;
    const after = match(before, spots);
    for (const card of before.keys()) if (!after.has(card)) card.remove();
    this.#spots = after;
    const changed = [...after].filter(([card, spot]) => !isSame(spot, before.get(card)));
    if (!changed.length) return 0;
    // Cards also shift when their pile gains or loses others.
    const piles = new Set(changed.flatMap(([card, spot]) => [spot.pile, before.get(card)?.pile]));
    const affected = [...after].filter(([, spot]) => piles.has(spot.pile));
    const was = new Map(affected.map(([card]) => [card, card.isConnected && measure(card)]));
    for (const [card, spot] of affected) {
      const pile = one(`[data-pile="${spot.pile}"]`, this.#root);
      // The pile's first child is its slot.
      const occupant = pile.children[spot.index + 1] ?? null;
      if (occupant !== card) pile.insertBefore(card, occupant);
    }
    for (const [card, spot] of changed) paint(card, spot, before.get(card));

    const turns = finishing.map(whereIs);
    const turnOf = (/** @type {Spot} */ spot) => turns.indexOf(whereIs(spot));
    const moved = affected
      .map(([card, spot]) => ({ card, spot, to: card.getBoundingClientRect() }))
      .sort((a, b) => turnOf(a.spot) - turnOf(b.spot));
    for (const { card, spot, to } of moved) {
      const from = was.get(card);
      if (!from || Math.hypot(from.box.x - to.x, from.box.y - to.y) < 0.5) continue;
      const turn = turnOf(spot);
      // One that must wait its turn first ends the flight that it is on.
      const start = turn < 0 ? from.seen : from.box;
      if (turn >= 0 && isFlying(card)) {
        const translate = [`${from.seen.x - start.x}px ${from.seen.y - start.y}px`, "0"];
        bodyOf(card).animate(
          { translate },
          { duration: paced(FINISH_START_MS), easing: "ease-out" },
        );
      }
      glide(
        card,
        { x: start.x - to.x, y: start.y - to.y },
        {
          flies: spot.pile !== before.get(card)?.pile || isFlying(card),
          delay: turn < 0 ? 0 : paced(FINISH_START_MS + turn * FINISH_GAP_MS),
          waitsAt: 100 - turn,
        },
      );
    }
    return paced(
      GLIDE_MS + (finishing.length && FINISH_START_MS + finishing.length * FINISH_GAP_MS),
    );
  }

  /** Sends the columns' cards out from the first pile, row by row. */
  deal() {
    const stock = one(".slot", this.#root).getBoundingClientRect();
    const dealt = [...this.#spots]
      .filter(([card]) => card.matches(".column *"))
      .sort(([, a], [, b]) => a.index - b.index)
      .map(([card, spot]) => ({ card, spot, to: card.getBoundingClientRect() }));
    dealt.forEach(({ card, spot, to }, turn) => {
      const delay = paced(turn * DEAL_GAP_MS);
      glide(card, { x: stock.x - to.x, y: stock.y - to.y }, { delay, waitsAt: 100 - turn });
      if (spot.isUp) flip(card, true, delay + paced(GLIDE_MS / 2));
    });
  }
}

/**
 * Gives each spot an element. A card that hasn't moved keeps its own, so twins never swap. Any
 * other takes one that shows its card, else the one that is already there, else one that has left
 * its own pile, the top ones first, as when cards are turned over.
 * @param {Map<HTMLElement, Spot>} before
 * @param {Spot[]} spots
 */
function match(before, spots) {
  const free = new Map(before);
  /** @type {Map<Spot, HTMLElement>} */
  const chosen = new Map();
  const unknown = new Set([...before.values(), ...spots].filter(({ code }) => !code).map(whereIs));
  /** @type {((spot: Spot) => string | null)[]} */
  const likenesses = [
    (spot) => `${whereIs(spot)} ${spot.code}`,
    // A card that turns over where it lies must not be taken for its twin, which has just left it.
    (spot) => (unknown.has(whereIs(spot)) ? null : spot.code),
    (spot) => spot.code,
    whereIs,
  ];
  for (const keyOf of likenesses) {
    const alike = Map.groupBy(free, ([, old]) => keyOf(old));
    alike.delete(null);
    for (const spot of spots) {
      const [card] = (!chosen.has(spot) && alike.get(keyOf(spot))?.shift()) || [];
      if (!card) continue;
      chosen.set(spot, card);
      free.delete(card);
    }
  }
  const spare = [...free.keys()];
  return new Map(spots.map((spot) => [chosen.get(spot) ?? spare.pop() ?? blankCard(), spot]));
}

/** @param {Pick<Spot, "pile" | "index">} spot */
function whereIs({ pile, index }) {
  return `${pile} ${index}`;
}

/**
 * @param {Spot} a
 * @param {Spot} [b]
 */
function isSame(a, b) {
  const isThere = a.pile === b?.pile && a.index === b.index;
  return isThere && a.code === b.code && a.isUp === b.isUp && a.breaks === b.breaks;
}

/** @param {HTMLElement} card */
function measure(card) {
  return { box: card.getBoundingClientRect(), seen: bodyOf(card).getBoundingClientRect() };
}
