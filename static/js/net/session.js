// One player's side of a game: the last board from the server, one action in flight, and the
// player's input queued behind it.

import { Connection } from "./connection.js";

const BUSY_RETRY_MS = 700;

/**
 * @typedef {object} SessionListener
 * @property {(before: BoardMessage, action: string | null) => void} changed The server sent a
 *   newer board; `action` is ours that led to it, or null if it came from elsewhere.
 * @property {() => void} redraw The board, or the input waiting on it, has changed.
 * @property {(piece: string) => void} unplayable
 * @property {(reply: HintMessage | VerdictMessage) => void} answered
 * @property {(reply: RefusedMessage) => void} refused
 * @property {(isOnline: boolean) => void} online
 */

export class Session {
  /** @type {Intent[]} */
  #queue = [];
  /** @type {ActionMessage | null} */
  #inFlight = null;
  /** @type {string | null} The id of a hint or a check that is being worked out. */
  #question = null;
  #wasStale = false;
  #connection;
  #listener;

  /**
   * @param {string} path
   * @param {BoardMessage} board
   * @param {SessionListener} listener
   */
  constructor(path, board, listener) {
    this.board = board;
    this.#listener = listener;
    this.#connection = new Connection(path, {
      reply: (reply) => this.#receive(reply),
      online: listener.online,
    });
  }

  /** The actions that the board doesn't show yet, in order; undefined for a click with no move. */
  get pending() {
    const queued = this.#queue.map((intent) => this.#resolve(intent));
    const isAhead = this.#inFlight && this.#inFlight.version === this.board.version;
    return isAhead ? [this.#inFlight?.action, ...queued] : queued;
  }

  /** @param {Intent[]} intents */
  submit(...intents) {
    this.#queue.push(...intents);
    this.#sendNext();
    this.#listener.redraw();
  }

  /** @param {Intent} intent */
  #resolve(intent) {
    return intent.action ?? this.board.click[intent.piece ?? ""];
  }

  #sendNext() {
    if (this.board.status !== "playing") this.#queue = [];
    while (!this.#inFlight && this.#queue.length) {
      const intent = /** @type {Intent} */ (this.#queue.shift());
      const action = this.#resolve(intent);
      const { version, can_undo: canUndo, can_redo: canRedo } = this.board;
      if (!action) {
        this.#listener.unplayable(intent.piece ?? "");
      } else if (action === "hint" || action === "check") {
        this.#question ??= this.#connection.request(action, version).id;
      } else if ({ undo: canUndo, restart: canUndo, redo: canRedo }[action] !== false) {
        this.#inFlight = this.#connection.request(action, version);
      }
    }
  }

  /** @param {Reply} reply */
  #receive(reply) {
    const sent = this.#inFlight;
    const isOurs = sent !== null && reply.ack === sent.id;
    const isAnswer = this.#question !== null && reply.ack === this.#question;
    if (isAnswer) this.#question = null;
    if (isOurs && reply.type === "refused" && reply.code === "busy") {
      this.#listener.refused(reply);
      setTimeout(() => this.#connection.send(sent), BUSY_RETRY_MS);
      return;
    }
    if (isOurs) this.#inFlight = null;
    if (reply.type === "board") this.#accept(reply, sent);
    else if (reply.type !== "refused") this.#listener.answered(reply);
    else if (isOurs || isAnswer || reply.code === "forbidden") this.#giveUp(reply);
    // After a `stale`, the queue is empty and the board follows.
    this.#sendNext();
    this.#listener.redraw();
  }

  /**
   * @param {BoardMessage} board
   * @param {ActionMessage | null} sent
   */
  #accept(board, sent) {
    const before = this.board;
    // After a `stale`, the server is right even if it has gone back, as it does on a restore.
    if (board.version < before.version && !this.#wasStale) return;
    this.#wasStale = false;
    this.board = board;
    // Our action may have got through even if the connection lost its reply.
    const action = sent?.version === before.version ? sent.action : null;
    if (board.version !== before.version) this.#listener.changed(before, action);
  }

  /** @param {RefusedMessage} refusal */
  #giveUp(refusal) {
    // What was queued was meant for a position that has gone.
    if (refusal.code === "stale" || refusal.code === "forbidden") this.#queue = [];
    this.#wasStale = refusal.code === "stale";
    if (refusal.code === "forbidden") this.#connection.close();
    this.#listener.refused(refusal);
  }
}
