// Moves that the server has not answered yet, kept in the browser so that they outlast the page.
// Each tab has a shelf of its own for each game.

import { discard, keep, keptUnder } from "../web/storage.js";

const PREFIX = "waiting:";

/** @typedef {{version: number, moves: {id: string, action: string, ask?: string}[]}} Shelved */

/**
 * @typedef {object} Found
 * @property {string} game The path of the game's page.
 * @property {string} tab
 * @property {() => boolean} clear Empties the shelf unless it has changed, and says if it did.
 */

export class Shelf {
  #game;
  #tab;
  #written = "";

  /**
   * @param {string} game
   * @param {string} tab
   */
  constructor(game, tab) {
    this.#game = game;
    this.#tab = tab;
  }

  /**
   * Returns whether the browser keeps them.
   * @param {Shelved} shelved
   */
  put({ version, moves: all }) {
    // Any later action resumes, and a pause that two pages sent could land after it.
    const moves = all.filter(({ action }, index) => isStep(action) || index === all.length - 1);
    const text = moves.length ? JSON.stringify({ version, moves }) : "";
    if (text === this.#written) return true;
    const key = `${PREFIX}${this.#game}:${this.#tab}`;
    if (!text) discard(key, this.#written);
    else if (!keep(key, text)) return false;
    this.#written = text;
    return true;
  }

  /**
   * Takes what another page left for this game.
   * @returns {Shelved | undefined}
   */
  takeLeftover() {
    const leftover = shelves().find(({ game, tab }) => game === this.#game && tab !== this.#tab);
    leftover?.clear();
    return leftover;
  }
}

/**
 * Every shelf that holds moves. If its page is in fact still open, both send the same moves under
 * the same ids, and the server plays each once.
 * @returns {(Shelved & Found)[]}
 */
export function shelves() {
  return keptUnder(PREFIX).flatMap(([key, text]) => {
    const [, game, tab] = key.split(":");
    try {
      const { version, moves } = JSON.parse(text);
      return moves.length ? [{ version, moves, game, tab, clear: () => discard(key, text) }] : [];
    } catch {
      return [];
    }
  });
}

/**
 * Whether an action makes a new version of the game.
 * @param {string} [action]
 */
export function isStep(action) {
  return action !== "pause" && action !== "resume";
}

/**
 * The version that the action behind this one is meant for.
 * @param {ActionMessage} sent
 * @param {BoardMessage} reply
 */
export function versionAfter(sent, reply) {
  return isStep(sent.action) ? (reply.reached ?? reply.version) : sent.version;
}
