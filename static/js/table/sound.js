// Cards and marbles, made on the spot from shaped noise, so that there is nothing to download.

import { preference } from "../preferences/preferences.js";

/**
 * A burst of noise through a band filter. A narrow band rings, as glass or wood does; a wide one
 * rustles, as paper does.
 * @typedef {object} Burst
 * @property {number} at
 * @property {number} hertz
 * @property {number} narrowness
 * @property {number} rise
 * @property {number} fall
 * @property {number} volume
 */

/** @type {(at: number) => Burst[]} A card slides, then lands on the cloth. */
const card = (at) => [
  { at, hertz: 3200, narrowness: 0.7, rise: 0.04, fall: 0.04, volume: 0.12 },
  { at: at + 0.06, hertz: 1500, narrowness: 0.9, rise: 0.002, fall: 0.035, volume: 0.55 },
  { at: at + 0.06, hertz: 220, narrowness: 1.5, rise: 0.003, fall: 0.07, volume: 1.1 },
];

/** @type {(at: number) => Burst[]} Glass knocks on wood, and settles with a smaller knock. */
const marble = (at) =>
  [0, 0.07].flatMap((delay, bounce) => [
    {
      at: at + delay,
      hertz: 4100,
      narrowness: 28,
      rise: 0.001,
      fall: 0.05,
      volume: 3 / 3 ** bounce,
    },
    { at: at + delay, hertz: 620, narrowness: 7, rise: 0.001, fall: 0.07, volume: 3 / 3 ** bounce },
  ]);

/** @type {(count: number, gap: number) => Burst[]} Cards run off the thumb. */
const riffle = (count, gap) =>
  Array.from({ length: count }, (_, turn) => {
    const hertz = 1800 + (1600 * turn) / count;
    return { at: turn * gap, hertz, narrowness: 1.2, rise: 0.002, fall: 0.025, volume: 0.4 };
  });

/** @type {Burst[]} A knuckle on the table. */
const KNOCK = [{ at: 0, hertz: 130, narrowness: 3, rise: 0.004, fall: 0.12, volume: 3 }];

const SOUNDS = {
  cards: { move: card(0), refusal: KNOCK, win: [...riffle(36, 0.022), ...card(0.85)] },
  marbles: {
    move: marble(0),
    refusal: KNOCK,
    win: [0, 0.2, 0.36, 0.49, 0.59, 0.67].flatMap(marble),
  },
};

/** @type {AudioContext | undefined} */
let audio;

/**
 * @param {Material} material
 * @param {"move" | "refusal" | "win"} event
 */
export function sound(material, event) {
  if (preference("sound") !== "on") return;
  audio ??= new AudioContext();
  audio.resume();
  // No two cards land alike.
  const pitch = 0.9 + Math.random() / 5;
  for (const burst of SOUNDS[material][event]) play(audio, burst, pitch);
}

/**
 * @param {AudioContext} context
 * @param {Burst} burst
 * @param {number} pitch
 */
function play(context, { at, hertz, narrowness, rise, fall, volume }, pitch) {
  const { sampleRate, currentTime } = context;
  const buffer = new AudioBuffer({ length: Math.ceil((rise + fall) * sampleRate), sampleRate });
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(context, { buffer });
  const band = new BiquadFilterNode(context, {
    type: "bandpass",
    frequency: hertz * pitch,
    Q: narrowness,
  });
  const shape = new GainNode(context, { gain: 0 });
  const start = currentTime + at;
  shape.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(volume, start + rise)
    .exponentialRampToValueAtTime(volume / 100, start + rise + fall);
  noise.connect(band).connect(shape).connect(context.destination);
  noise.start(start);
}
