import { create } from "../web/dom.js";
import { paced } from "./motion.js";

/** @param {HTMLElement} over */
export function throwConfetti(over) {
  const colours = ["#f2cd6b", "#fffdf8", "#e2474f", "#6fb7f0"];
  const fall = over.clientHeight + 40;
  for (let count = 0; paced(1) && count < 70; count++) {
    const scrap = create("i", "confetti");
    scrap.style.left = `${Math.random() * 100}%`;
    scrap.style.background = colours[count % colours.length];
    over.append(scrap);
    const drift = (Math.random() - 0.5) * 240;
    const spin = `rotate3d(1, ${Math.random()}, 0.6, ${720 + Math.random() * 900}deg)`;
    const path = { transform: ["none", `translate(${drift}px, ${fall}px) ${spin}`] };
    const timing = { duration: 1900 + Math.random() * 1500, delay: Math.random() * 1100 };
    scrap.animate(path, { ...timing, easing: "ease-in" }).onfinish = () => scrap.remove();
  }
}
