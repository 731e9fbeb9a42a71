// A game's frames, fetched a page at a time as they are needed.

import { one } from "../web/dom.js";

/** How many moves are listed together. One page from the server holds them, and a neighbour. */
const ROWS = Number(one("#move-list").dataset.rows ?? Number.POSITIVE_INFINITY);

/**
 * What the viewer plays. An array will do.
 * @typedef {object} Frames
 * @property {number} length
 * @property {(index: number) => Frame | undefined} at
 * @property {(index: number) => boolean} [lacks] Whether showing it must wait for `fetch`.
 * @property {(index: number) => Promise<void>} [fetch]
 * @property {number} [forksAt] The last of them that is the game's own.
 */

/** @typedef {{frames: Frame[], total: number}} Page */

/**
 * The rows that are listed with this one: the first, and the one after the last.
 * @param {number} index
 * @param {number} length
 */
export function rowsAround(index, length) {
  const first = index - (index % ROWS);
  return [first, Math.min(length, first + ROWS)];
}

/**
 * @param {Frames} frames
 * @param {number} index Of one that is known to have been fetched.
 */
export function frameAt(frames, index) {
  return /** @type {Frame} */ (frames.at(index));
}

export class GameFrames {
  length = 0;
  /** @type {Map<number | undefined, Frame>} */
  #byVersion = new Map();
  #path;

  /**
   * @param {string} path
   * @param {Page} page
   */
  constructor(path, page) {
    this.#path = path;
    this.#keep(page);
  }

  /** @param {number} index */
  at(index) {
    return this.#byVersion.get(index);
  }

  /** @param {number} index */
  lacks(index) {
    return this.#firstMissing(index) !== null;
  }

  /** @param {number} index */
  async fetch(index) {
    const since = this.#firstMissing(index);
    if (since !== null) await this.#fetchFrom(since);
  }

  /** Starts from the last frame, which may have gained a hint since. */
  fetchLatest() {
    return this.#fetchFrom(this.length - 1);
  }

  /**
   * The game up to a version, and another line from there.
   * @param {number} version
   * @param {Frame[]} line
   * @returns {Frames}
   */
  fork(version, line) {
    return {
      forksAt: version,
      length: version + 1 + line.length,
      at: (index) => (index > version ? line[index - version - 1] : this.at(index)),
      lacks: (index) => this.lacks(Math.min(index, version)),
      fetch: (index) => this.fetch(Math.min(index, version)),
    };
  }

  /** @param {number} index */
  #firstMissing(index) {
    const [first, end] = rowsAround(index, this.length);
    // A move is named from the frame before it, and timed by the one after.
    for (let row = Math.max(0, first - 1); row <= Math.min(end, this.length - 1); row++) {
      if (!this.#byVersion.has(row)) return row;
    }
    return null;
  }

  /** @param {number} since */
  async #fetchFrom(since) {
    const headers = { Accept: "application/json" };
    const reply = await fetch(`${this.#path}frames.json?since=${since}`, { headers })
      .then((response) => response.json())
      .catch(() => ({}));
    if (!reply.frames?.length) {
      throw new Error(reply.error ?? gettext("The site can’t be reached. Try again."));
    }
    this.#keep(reply);
  }

  /** @param {Page} page */
  #keep({ frames, total }) {
    for (const frame of frames) this.#byVersion.set(frame.version, frame);
    this.length = Math.max(this.length, total);
  }
}
