// Quiet sounds, made on the spot so that there is nothing to download.

import { preference } from "../lib/preferences.js";

/** @type {Record<string, [hertz: number, start: number, length: number][]>} */
const NOTES = {
  move: [[330, 0, 0.06]],
  refusal: [[150, 0, 0.12]],
  win: [523, 659, 784, 1047].map((hertz, turn) => [hertz, turn * 0.13, 0.5]),
};
const VOLUME = 0.08;

/** @type {AudioContext | undefined} */
let audio;

/** @param {"move" | "refusal" | "win"} name */
export function sound(name) {
  if (preference("sound") !== "on") return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [frequency, start, length] of NOTES[name]) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(VOLUME, at).exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}
