// The chance or the progress through a game, drawn under the scrubber.

/** @import { Moment } from "./notes.js" */

import { create, one } from "../web/dom.js";

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/** @type {Record<string, string>} */
export const SIGNS = {
  blunder: "??",
  mistake: "?",
  missed: "?",
  overlooked: "?",
  detour: "+",
  losing: "×",
  unlucky: "×",
  deal: "×",
  good_turn: "↑",
  bad_turn: "↓",
};

/**
 * @param {[version: number, chance: number][]} chances
 * @param {Moment[]} moments
 * @param {number} last The version at the scrubber's end.
 */
export function drawGraph(chances, moments, last) {
  const across = (/** @type {number} */ version) => version / Math.max(1, last);
  const svg = shape("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  if (chances.length) {
    const points = [[0, chances[0][1]], ...chances].map(([v, up]) => `${across(v)},${1 - up}`);
    const end = across(chances[chances.length - 1][0]);
    svg.append(
      shape("polygon", { points: `0,1 ${points.join(" ")} ${end},1` }),
      shape("polyline", { points: points.join(" ") }),
    );
  }
  const marks = moments.map(({ kind, version, chance = 0 }) => {
    const mark = create("span", `sign ${kind}`, SIGNS[kind]);
    mark.style.left = `${100 * across(version)}%`;
    mark.style.bottom = `${100 * chance}%`;
    return mark;
  });
  one("#graph").replaceChildren(svg, ...marks);
}
