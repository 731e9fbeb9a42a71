// Steps through frames, by the buttons, the scrubber, the keys or the clock.

/** @import { Frames } from "./frames.js" */

import { all, closest, isShortcut, one } from "../web/dom.js";
import { pause } from "../web/http.js";

const STEP_MS = 700;
const AUTOMATIC_MS = 120;
/** In real time, a longer pause is cut to this. */
const LONGEST_PAUSE_MS = 3000;
const JUMP = 10;
const RETRY_MS = 2000;
/** A fetch that takes longer is mentioned. */
const PATIENCE_MS = 400;

export class Playback {
  /** @type {Frames} */
  frames = [];
  index = 0;
  #timer = 0;
  #isFetching = false;
  /** @type {HTMLInputElement} */
  #scrubber = one("#scrubber");
  /** @type {HTMLSelectElement} */
  #speed = one("#speed");
  #show;

  /**
   * @param {(index: number, isPlaying: boolean) => void} show
   * @param {HTMLElement | Document} keyArea Where the keys apply.
   */
  constructor(show, keyArea) {
    this.#show = show;
    /** @type {Record<string, () => void>} */
    const commands = {
      first: () => this.seek(0),
      back: () => this.seek(this.index - 1),
      toggle: () => (this.#timer ? this.pause() : this.play()),
      forward: () => this.seek(this.index + 1),
      last: () => this.seek(this.frames.length - 1),
    };
    /** @type {Record<string, () => void>} */
    const keys = {
      Home: commands.first,
      ArrowLeft: commands.back,
      " ": commands.toggle,
      ArrowRight: commands.forward,
      End: commands.last,
      PageUp: () => this.seek(this.index - JUMP),
      PageDown: () => this.seek(this.index + JUMP),
    };
    for (const button of all("[data-transport]")) {
      button.addEventListener("click", commands[button.dataset.transport ?? ""]);
    }
    this.#scrubber.addEventListener("input", () => this.seek(this.#scrubber.valueAsNumber));
    this.#speed.addEventListener("change", () => this.#timer && this.#schedule());
    keyArea.addEventListener("keydown", (untyped) => {
      const event = /** @type {KeyboardEvent} */ (untyped);
      const isPress = event.key === " " && closest(event.target, "button, [type=checkbox]");
      const isSetAside = closest(this.#scrubber, "[inert]");
      if (!isShortcut(event) || isPress || isSetAside || !keys[event.key]) return;
      event.preventDefault();
      keys[event.key]();
    });
  }

  /**
   * @param {Frames} frames
   * @param {number} index
   */
  load(frames, index) {
    this.frames = frames;
    this.#scrubber.max = String(frames.length - 1);
    this.#go(index);
  }

  /** @param {number} index */
  seek(index) {
    this.pause();
    this.#go(index);
  }

  play() {
    if (this.index === this.frames.length - 1) this.#go(0);
    this.#schedule();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#showButton();
  }

  /** @param {number} index */
  #go(index) {
    this.index = Math.max(0, Math.min(this.frames.length - 1, index));
    this.#scrubber.value = String(this.index);
    if (this.#isWaiting()) this.#fetch();
    else this.#show(this.index, this.#timer !== 0);
  }

  #isWaiting() {
    return this.frames.lacks?.(this.index) ?? false;
  }

  /** One page at a time, for wherever the scrubber has come to by then. */
  async #fetch() {
    if (this.#isFetching) return;
    this.#isFetching = true;
    const status = one("#playback-status");
    const slow = setTimeout(() => {
      status.textContent ||= gettext("Loading…");
    }, PATIENCE_MS);
    while (this.#isWaiting()) {
      try {
        await this.frames.fetch?.(this.index);
      } catch (error) {
        status.textContent = /** @type {Error} */ (error).message;
        await pause(RETRY_MS);
      }
    }
    clearTimeout(slow);
    status.textContent = "";
    this.#isFetching = false;
    this.#go(this.index);
  }

  #schedule() {
    this.pause();
    if (this.index === this.frames.length - 1) return;
    const [current, next] = [this.frames.at(this.index), this.frames.at(this.index + 1)];
    const isReal = this.#speed.value === "real" && next?.seconds !== undefined;
    const real = 1000 * ((next?.seconds ?? 0) - (current?.seconds ?? 0));
    const delay = isReal
      ? Math.min(real, LONGEST_PAUSE_MS)
      : STEP_MS / (Number(this.#speed.value) || 1);
    this.#timer = setTimeout(
      () => {
        if (!this.#isWaiting()) this.#go(this.index + 1);
        this.#schedule();
      },
      next?.auto ? Math.min(AUTOMATIC_MS, delay || AUTOMATIC_MS) : delay,
    );
    this.#showButton();
  }

  #showButton() {
    const button = one("#play");
    button.toggleAttribute("data-playing", this.#timer !== 0);
    button.ariaLabel = this.#timer ? gettext("Pause") : pgettext("playback", "Play");
  }
}
