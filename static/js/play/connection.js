// Gets each action to the server and its reply back: on the websocket when that is open, and
// through the actions view when it is not. The server applies a repeated action only once.

import { post } from "../web/http.js";

const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 10_000;
const POLL_MS = 2500;
const RESEND_MS = 1000;
/** A sign-in in another tab shuts this one out until its new cookie arrives. */
const SHUT_OUT_RETRIES = 2;
const REPLY_MS = 4000;
const SOLVER_REPLY_MS = 12_000;

/**
 * @typedef {object} ConnectionListener
 * @property {(reply: Reply) => void} reply
 * @property {(isOnline: boolean) => void} online
 */

const PAGE_ID = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
let idCount = 0;

/** An id that no other message, from any tab, has had. Those of one page compress well together. */
export function newId() {
  idCount += 1;
  return `${PAGE_ID}-${idCount}`;
}

/**
 * Where a table's game is kept. It is the site, unless an offline page has said otherwise.
 * @type {{
 *   connect: (path: string, listener: ConnectionListener) => Pick<Connection, keyof Connection>,
 *   result: (path: string) => Promise<Response>,
 *   review: (path: string) => void,
 * }}
 */
export const host = {
  connect: (path, listener) => new Connection(path, listener),
  result: (path) => fetch(`${path}result/`),
  review: (path) => location.assign(`${path}review/`),
};

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {message: ActionMessage, timer: number, isOnSocket: boolean}>} */
  #unanswered = new Map();
  #retryMs = FIRST_RETRY_MS;
  #retryTimer = 0;
  #pollTimer = 0;
  #isClosed = false;
  #timesShutOut = 0;
  #path;
  #listener;

  /**
   * @param {string} path The game's page, such as /games/<uuid>/.
   * @param {ConnectionListener} listener
   */
  constructor(path, listener) {
    this.#path = path;
    this.#listener = listener;
    this.#open();
    this.#pollTimer = setInterval(() => this.#isOpen() || this.askForBoard(), POLL_MS);
    // A socket can die silently while a tab sleeps; asking for the board finds that out.
    const wake = () => document.hidden || this.#wake();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("offline", () => {
      // The socket may take a long time to notice.
      this.#drop();
      this.askForBoard();
    });
    addEventListener("pageshow", (event) => event.persisted && wake());
  }

  /** @param {ActionMessage} message */
  send(message) {
    if (this.#isClosed) return;
    clearTimeout(this.#unanswered.get(message.id)?.timer);
    const patience = ["hint", "check"].includes(message.action) ? SOLVER_REPLY_MS : REPLY_MS;
    const isOnSocket = this.#isOpen();
    const timer = isOnSocket ? setTimeout(() => this.#drop(), patience) : 0;
    this.#unanswered.set(message.id, { message, timer, isOnSocket });
    if (isOnSocket) this.#socket?.send(JSON.stringify(message));
    else this.#post(message, 2 * patience);
  }

  /** @param {string} id Of a message that is not to be sent again. */
  forget(id) {
    clearTimeout(this.#unanswered.get(id)?.timer);
    this.#unanswered.delete(id);
  }

  askForBoard() {
    if (this.#unanswered.size === 0) this.send({ id: newId(), version: 0, action: "look" });
  }

  close() {
    this.#isClosed = true;
    clearInterval(this.#pollTimer);
    this.#drop();
  }

  #isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  #open() {
    clearTimeout(this.#retryTimer);
    if (this.#isClosed || this.#socket) return;
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const language = document.documentElement.lang;
    try {
      this.#socket = new WebSocket(
        `${scheme}://${location.host}/ws${this.#path}?language=${language}`,
      );
    } catch {
      return; // Blocked outright; polling carries on.
    }
    this.#socket.onclose = () => {
      this.#drop();
      this.askForBoard();
    };
    this.#socket.onmessage = (event) => {
      const reply = JSON.parse(event.data);
      if (reply.type === "board") this.#retryMs = FIRST_RETRY_MS;
      this.#receive(reply);
    };
  }

  /** Gives up on the socket, plans the next, and posts whatever this one left unanswered. */
  #drop() {
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
      this.#socket = null;
    }
    clearTimeout(this.#retryTimer);
    this.#retryTimer = setTimeout(() => this.#open(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
    for (const { message, isOnSocket } of this.#unanswered.values()) {
      if (isOnSocket) this.send(message);
    }
  }

  #wake() {
    this.#open();
    this.askForBoard();
  }

  /**
   * @param {ActionMessage} message
   * @param {number} patience
   */
  async #post(message, patience) {
    const url = `${this.#path}actions/`;
    const response = await post(url, JSON.stringify(message), AbortSignal.timeout(patience)).catch(
      () => null,
    );
    const reply = await response?.json().catch(() => null);
    const isShutOut = reply && [403, 404].includes(response?.status ?? 0);
    if (isShutOut && ++this.#timesShutOut > SHUT_OUT_RETRIES) {
      const reason = reply.message ?? reply.error;
      this.#receive({ type: "refused", ack: message.id, code: "forbidden", message: reason });
    } else if (reply?.type && !isShutOut) {
      this.#receive(reply);
    } else {
      if (!isShutOut) this.#listener.online(false);
      setTimeout(() => this.#unanswered.has(message.id) && this.send(message), RESEND_MS);
    }
  }

  /** @param {Reply} reply */
  #receive(reply) {
    this.forget(reply.ack ?? "");
    this.#timesShutOut = 0;
    this.#listener.online(true);
    this.#listener.reply(reply);
    if (reply.type === "refused" && reply.board) this.#listener.reply(reply.board);
  }
}
