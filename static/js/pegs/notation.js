// Holes and lines as the player prefers to see them. The server reads what is typed.

import { preference } from "../preferences/preferences.js";
import { all } from "../web/dom.js";

/** A quotation and a move's number are left alone. */
const HOLES = /“[^”]*”|«[^»]*»|\b\d+\s?:|\b([1-7]{2}(?:\/[1-7]{2})*)\b/g;

/**
 * Rewrites the holes and moves of a text, which must have no other two-digit number.
 * @param {string} text
 */
export function written(text) {
  if (preference("notation") !== "algebraic") return text;
  const algebraic = (/** @type {string} */ [x, y]) => `${" abcdefg"[Number(x)]}${8 - Number(y)}`;
  return text.replace(HOLES, (whole, holes) => holes?.split("/").map(algebraic).join("-") ?? whole);
}

/**
 * One peg's consecutive jumps as a single move: 63/43/45.
 * @param {string[]} jumps
 */
export function writeMove(jumps) {
  return written([jumps[0], ...jumps.slice(1).map((jump) => jump.slice(3))].join("/"));
}

/** @param {() => void} redraw Called whenever the preference changes. */
export function onNotation(redraw) {
  const changes = { attributeFilter: ["data-notation"] };
  new MutationObserver(redraw).observe(document.documentElement, changes);
}

/** @type {WeakMap<Node, string>} What the server wrote. */
const originals = new WeakMap();

/** @param {ParentNode} [within] */
function rewritePage(within = document) {
  for (const element of all("[data-names-holes]", within)) {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    for (let node = texts.nextNode(); node; node = texts.nextNode()) {
      const original = originals.get(node) ?? node.nodeValue ?? "";
      originals.set(node, original);
      if (node.nodeValue !== written(original)) node.nodeValue = written(original);
    }
  }
}

rewritePage();
onNotation(() => rewritePage());
for (const panel of all("#result, #review")) {
  new MutationObserver(() => rewritePage(panel)).observe(panel, { childList: true, subtree: true });
}
