// What a card element shows, and turning it over.

/** @import { Spot } from "./piles.js" */

import { bodyOf, paced } from "../board/motion.js";
import { all, create, setAttribute } from "../web/dom.js";
import { cardIndex, cardName } from "./names.js";

const FLIP_MS = 220;

/** The same element as `templates/cards/card.html`, face down. */
export function blankCard() {
  const face = create("span", "face", create("i", ""), create("i", ""));
  face.ariaHidden = "true";
  const card = create("button", "card", create("span", "body", face, create("span", "back")));
  card.type = "button";
  return card;
}

/**
 * @param {HTMLElement} card
 * @param {Spot} spot
 * @param {Spot} [old]
 */
export function paint(card, { code, isUp, breaks = false }, old) {
  setAttribute(card, "data-card", isUp ? code : null);
  setAttribute(card, "aria-label", isUp && code ? cardName(code) : null);
  card.toggleAttribute("data-up", isUp);
  card.toggleAttribute("data-peek", !isUp && code !== null);
  card.toggleAttribute("data-breaks", breaks);
  if (code) showFace(card, code);
  if (old && isUp !== old.isUp) flip(card, isUp);
}

/**
 * A card as its index and suit alone, for lists.
 * @param {string} code
 */
export function cardChip(code) {
  const chip = create("span", "", cardIndex(code));
  Object.assign(chip, { role: "img", ariaLabel: cardName(code) });
  Object.assign(chip.dataset, { suit: code[1], face: code });
  return chip;
}

/**
 * @param {HTMLElement} card
 * @param {string | null} code
 */
function showFace(card, code) {
  setAttribute(card, "data-rank", code?.[0] ?? null);
  setAttribute(card, "data-suit", code?.[1] ?? null);
  for (const half of all("i", card)) setAttribute(half, "data-index", code && cardIndex(code));
}

/**
 * @param {HTMLElement} card
 * @param {boolean} isUp
 */
export function flip(card, isUp, delay = 0) {
  const [face, back] = bodyOf(card).children;
  const [shown, hidden] = isUp ? [face, back] : [back, face];
  const timing = { duration: paced(FLIP_MS), delay, fill: /** @type {const} */ ("backwards") };
  hidden.classList.add("turning");
  shown.animate({ transform: ["scaleX(0)", "scaleX(0)", "scaleX(1)"] }, timing);
  hidden.animate({ transform: ["scaleX(1)", "scaleX(0)", "scaleX(0)"] }, timing).onfinish = () => {
    hidden.classList.remove("turning");
    // The face stays until the card has turned away.
    if (!card.matches("[data-up], [data-peek]")) showFace(card, null);
  };
}
