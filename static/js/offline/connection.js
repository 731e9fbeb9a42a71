// What an offline table has in place of its socket: the engine in a worker, and the saved game.

/** @import { ConnectionListener } from "../play/connection.js" */

import { newId } from "../play/connection.js";
import { act } from "./engine.js";
import { onGameChanged } from "./store.js";

export class DeviceConnection {
  #id;
  #listener;
  /** Since when the table has been in sight with its time uncounted; null while it is hidden. */
  #since = document.hidden ? null : performance.now();

  /**
   * @param {string} id Of a saved game.
   * @param {ConnectionListener} listener
   */
  constructor(id, listener) {
    this.#id = id;
    this.#listener = listener;
    onGameChanged((changed, isElsewhere) => {
      if (changed !== id || !isElsewhere) return;
      // The other tab has counted that time.
      this.#elapsed();
      this.askForBoard();
    });
    document.addEventListener("visibilitychange", () => this.askForBoard());
    this.askForBoard();
  }

  /** @param {ActionMessage} message */
  async send(message) {
    /** @type {Reply} */
    const reply = await act(this.#id, message, this.#elapsed()).catch((error) => ({
      type: "refused",
      ack: message.id,
      code: "illegal",
      message: error.message,
    }));
    this.#listener.reply(reply);
    if (reply.type === "refused" && reply.board) this.#listener.reply(reply.board);
  }

  askForBoard() {
    this.send({ id: newId(), version: 0, action: "look" });
  }

  /** Nothing is sent twice, and nothing stays open. */
  forget() {}

  close() {}

  #elapsed() {
    const [since, now] = [this.#since, performance.now()];
    this.#since = document.hidden ? null : now;
    return since === null ? 0 : (now - since) / 1000;
  }
}
