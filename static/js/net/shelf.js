// Moves that the server has not answered yet, kept in the browser so that they outlast the page.
// Each tab has a shelf of its own for each game.

/** @typedef {{version: number, moves: {id: string, action: string}[]}} Shelved */

export class Shelf {
  #prefix;
  #key;
  #written = "";

  /**
   * @param {string} game
   * @param {string} tab
   */
  constructor(game, tab) {
    this.#prefix = `waiting:${game}:`;
    this.#key = this.#prefix + tab;
  }

  /**
   * Returns whether the browser keeps them.
   * @param {Shelved} shelved
   */
  put(shelved) {
    const text = shelved.moves.length ? JSON.stringify(shelved) : "";
    if (text === this.#written) return true;
    try {
      if (text) localStorage.setItem(this.#key, text);
      else localStorage.removeItem(this.#key);
    } catch {
      return false; // Storage is full, or turned off.
    }
    this.#written = text;
    return true;
  }

  /**
   * Takes what another page left for this game. If that page is in fact still open, both send the
   * same moves under the same ids, and the server plays each once.
   * @returns {Shelved | null}
   */
  takeLeftover() {
    try {
      const isLeft = (/** @type {string} */ key) =>
        key.startsWith(this.#prefix) && key !== this.#key;
      const key = Object.keys(localStorage).find(isLeft);
      if (!key) return null;
      const text = localStorage.getItem(key);
      localStorage.removeItem(key);
      const shelved = JSON.parse(text ?? "null");
      return Array.isArray(shelved?.moves) ? shelved : null;
    } catch {
      return null;
    }
  }
}
