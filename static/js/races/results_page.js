// A settled race: the offer of a rematch, the chart, and the games replayed on one clock.

import { all, embedded, one, setText } from "../web/dom.js";
import { clockTime, fill } from "../web/text.js";
import { drawChart } from "./chart.js";
import { followRace, racePath, resultsPath } from "./follow.js";
import { loadTables } from "./tables.js";

const TICK_MS = 100;

/** @type {RaceMessage} */
const { seats } = embedded("race");
const seconds = Math.max(1, ...seats.map((seat) => seat.seconds ?? 0));
/** @type {HTMLInputElement} */
const scrubber = one("#scrubber");
/** @type {HTMLSelectElement} */
const speed = one("#speed");

// So that Back and a reload show these results again.
history.replaceState(null, "", resultsPath);

for (const note of all("#rematch-note")) {
  followRace(({ rematch }) => {
    const names = rematch?.waiting.join(", ");
    setText(
      note,
      names ? fill(gettext("Waiting for you in the rematch: %(names)s."), { names }) : "",
    );
  });
}

try {
  await replay();
} catch (error) {
  Object.assign(one("#replay-error"), { hidden: false }).append(
    /** @type {Error} */ (error).message,
  );
}

/** @param {number} seat */
async function framesOf(seat) {
  const reply = await fetch(`${racePath}seats/${seat}.json`, {
    headers: { Accept: "application/json" },
  })
    .then((response) => response.json())
    .catch(() => ({ error: gettext("The site can’t be reached. Try again.") }));
  if (reply.error) throw new Error(reply.error);
  return /** @type {RaceFrame[]} */ (reply.frames);
}

async function replay() {
  const tables = await loadTables();
  /** @type {{lane: string, seconds: number, frames: RaceFrame[], table: ReturnType<typeof tables.get>}[]} */
  const racers = [];
  // One at a time, or a class that finishes together would fill the server's line of readers.
  for (const [index, seat] of seats.entries()) {
    racers.push({
      lane: String(index + 1),
      seconds: seat.seconds ?? seconds,
      frames: await framesOf(seat.seat),
      table: tables.get(seat.seat),
    });
  }
  const moveCursor = drawChart(racers, seconds);
  const button = one("#play");
  let timer = 0;

  /** @param {number} at */
  const show = (at) => {
    scrubber.value = String(at);
    scrubber.ariaValueText = clockTime(at);
    setText(one("#clock"), clockTime(at));
    moveCursor(at);
    for (const { frames, table } of racers) {
      table?.show(frames.findLast((frame) => frame.seconds <= at) ?? frames[0]);
    }
  };

  /** @param {boolean} isPlaying */
  const setPlaying = (isPlaying) => {
    clearInterval(timer);
    const step = () => {
      show(scrubber.valueAsNumber + (Number(speed.value) * TICK_MS) / 1000);
      if (scrubber.value === scrubber.max) setPlaying(false);
    };
    timer = isPlaying ? setInterval(step, TICK_MS) : 0;
    button.toggleAttribute("data-playing", isPlaying);
    button.ariaLabel = isPlaying ? gettext("Pause") : pgettext("playback", "Play");
  };

  scrubber.max = String(Math.ceil(seconds));
  scrubber.addEventListener("input", () => show(scrubber.valueAsNumber));
  button.addEventListener("click", () => {
    if (scrubber.value === scrubber.max) show(0);
    setPlaying(!timer);
  });
  setText(one("#chart .end"), clockTime(seconds));
  show(0);
}
