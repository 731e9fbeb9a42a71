// Keeps the page's card elements in step with a list of spots, and animates the difference.
// So moves, undo, replays and reconnection need no motion of their own.

import { bodyOf, GLIDE_MS, glide, isFlying, land, paced } from "../board/motion.js";
import { all, one } from "../web/dom.js";
import { flip, paint } from "./faces.js";

const DEAL_GAP_MS = 26;
const FINISH_GAP_MS = 55;
const FINISH_START_MS = 200;

/**
 * One card's place. `code` is null where it isn't known.
 * @typedef {{pile: string, index: number, code: string | null, isUp: boolean}} Spot
 */

export class Piles {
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

  /**
   * Returns how long the motion lasts.
   * @param {Spot[]} spots
   * @param {string[]} finishing Cards that go up one after another, in this order.
   */
  arrange(spots, finishing) {
    const before = this.#spots;
    const after = match(before, spots);
    const changed = [...after].filter(([card, spot]) => !isSame(spot, before.get(card)));
    if (!changed.length) return 0;
    // Cards also shift when their pile gains or loses others.
    const piles = new Set(changed.flatMap(([card, spot]) => [spot.pile, before.get(card)?.pile]));
    const affected = [...after].filter(([, spot]) => piles.has(spot.pile));
    const was = new Map(affected.map(([card]) => [card, measure(card)]));
    this.#spots = after;
    for (const [card, spot] of affected) {
      const pile = one(`[data-pile="${spot.pile}"]`, this.#root);
      // The pile's first child is its slot.
      const occupant = pile.children[spot.index + 1] ?? null;
      if (occupant !== card) pile.insertBefore(card, occupant);
    }
    for (const [card, spot] of changed) paint(card, spot, before.get(card));

    const turnOf = (/** @type {Spot} */ spot) => finishing.indexOf(spot.code ?? "");
    const moved = affected
      .map(([card, spot]) => ({ card, spot, to: card.getBoundingClientRect() }))
      .sort((a, b) => turnOf(a.spot) - turnOf(b.spot));
    for (const { card, spot, to } of moved) {
      const from = was.get(card);
      if (!from || Math.hypot(from.box.x - to.x, from.box.y - to.y) < 0.5) continue;
      const turn = turnOf(spot);
      glide(
        card,
        { x: from.seen.x - to.x, y: from.seen.y - to.y },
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

  /**
   * Sends the cards of some piles out from the pack, row by row.
   * @param {HTMLElement} pack
   * @param {(pile: string) => boolean} isDealt
   */
  deal(pack, isDealt) {
    const stock = pack.getBoundingClientRect();
    const dealt = [...this.#spots]
      .filter(([, spot]) => isDealt(spot.pile))
      .sort(([, a], [, b]) => a.index - b.index)
      .map(([card, spot]) => ({ card, spot, to: card.getBoundingClientRect() }));
    dealt.forEach(({ card, spot, to }, turn) => {
      const delay = paced(turn * DEAL_GAP_MS);
      glide(card, { x: stock.x - to.x, y: stock.y - to.y }, { delay, waitsAt: 100 - turn });
      if (spot.isUp) flip(card, true, delay + paced(GLIDE_MS / 2));
    });
  }

  /** Spins the whole pack in a ring, and puts it away again. */
  dance() {
    const area = this.#root.getBoundingClientRect();
    // On a tall screen it stays at the top, clear of the result.
    const height = Math.min(area.height, area.width);
    const boxes = [...this.#spots.keys()].map((card) => ({
      card,
      box: card.getBoundingClientRect(),
    }));
    boxes.forEach(({ card, box }, turn) => {
      const ring = Array.from({ length: 25 }, (_, step) => {
        const angle = 2 * Math.PI * (turn / boxes.length + step / 48);
        const x = area.x + area.width / 2 + Math.sin(angle) * radius(area.width, height, box);
        const y = area.y + height / 2 - Math.cos(angle) * radius(height, area.width, box);
        const shift = `${x - box.x - box.width / 2}px, ${y - box.y - box.height / 2}px`;
        return {
          transform: `translate(${shift}) rotate(${angle}rad)`,
          offset: 0.12 + step * 0.032,
        };
      });
      const home = { transform: "translate(0, 0) rotate(0rad)", easing: "ease-out" };
      const away = { transform: `translate(0, 0) rotate(${2 * Math.PI}rad)` };
      land(card);
      if (paced(1))
        bodyOf(card).animate([home, ...ring, away], {
          duration: 6000,
          delay: (boxes.length - 1 - turn) * 6,
        });
    });
  }
}

/**
 * The radius of the ring along one side of the table.
 * @param {number} side
 * @param {number} otherSide
 * @param {DOMRect} card
 */
function radius(side, otherSide, card) {
  return (Math.min(side, 1.5 * otherSide) - 1.15 * card.height) / 2;
}

/**
 * Gives each spot an element: the one that shows its card, else the one that is already there,
 * else one that has left its own place, the top ones first, as when cards are turned over.
 * @param {Map<HTMLElement, Spot>} before
 * @param {Spot[]} spots
 */
function match(before, spots) {
  const free = new Map(before);
  /** @type {Map<Spot, HTMLElement>} */
  const chosen = new Map();
  /** @type {((spot: Spot) => string | null)[]} */
  const likenesses = [(spot) => spot.code, (spot) => `${spot.pile} ${spot.index}`, () => "any"];
  for (const keyOf of likenesses) {
    const alike = Map.groupBy(free, ([, old]) => keyOf(old));
    alike.delete(null);
    for (const spot of spots) {
      const [card] = (!chosen.has(spot) && alike.get(keyOf(spot))?.pop()) || [];
      if (!card) continue;
      chosen.set(spot, card);
      free.delete(card);
    }
  }
  return new Map(spots.map((spot) => [/** @type {HTMLElement} */ (chosen.get(spot)), spot]));
}

/**
 * @param {Spot} a
 * @param {Spot} [b]
 */
function isSame(a, b) {
  return a.pile === b?.pile && a.index === b.index && a.code === b.code && a.isUp === b.isUp;
}

/** @param {HTMLElement} card */
function measure(card) {
  return { box: card.getBoundingClientRect(), seen: bodyOf(card).getBoundingClientRect() };
}
