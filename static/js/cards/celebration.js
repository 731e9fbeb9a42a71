// What a win looks like on the card table. It is loaded only then.

import { throwConfetti } from "../board/confetti.js";
import { bodyOf, land, paced } from "../board/motion.js";
import { all } from "../web/dom.js";

/**
 * Spins every card in a ring, and puts them away again.
 * @param {HTMLElement} root
 */
export function celebrate(root) {
  const area = root.getBoundingClientRect();
  // On a tall screen it stays at the top, clear of the result.
  const height = Math.min(area.height, area.width);
  const boxes = all(".card", root).map((card) => ({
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
  throwConfetti(root.parentElement ?? root);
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
