// Each racer's progress over time, with a line at the moment that the tables show.

import { one } from "../web/dom.js";

const SVG = "http://www.w3.org/2000/svg";
const [WIDTH, HEIGHT] = [600, 160];

/**
 * Returns the function that moves the line.
 * @param {{lane: string, frames: RaceFrame[], seconds: number}[]} racers
 * @param {number} seconds How long the race lasted.
 */
export function drawChart(racers, seconds) {
  const chart = one("#chart svg");
  const { total, hidden: dealtHidden } = one("#chart").dataset;
  const x = (/** @type {number} */ at) => ((WIDTH * at) / seconds).toFixed(1);
  /** @param {RaceFrame} frame */
  const y = ({ home, hidden }) => {
    const done = (home + Number(dealtHidden) - hidden) / (Number(total) + Number(dealtHidden));
    return (HEIGHT * (1 - done)).toFixed(1);
  };
  for (const racer of racers) {
    const steps = racer.frames.map((frame) => `H${x(frame.seconds)}V${y(frame)}`);
    const line = document.createElementNS(SVG, "path");
    line.setAttribute("d", `M0 ${HEIGHT}${steps.join("")}H${x(racer.seconds)}`);
    line.setAttribute("data-lane", racer.lane);
    chart.append(line);
  }
  const cursor = one(".cursor", chart);
  return (/** @type {number} */ at) => cursor.setAttribute("d", `M${x(at)} 0V${HEIGHT}`);
}
