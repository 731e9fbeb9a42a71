// One player's side of a game: the last board from the server, and their input queued behind it.
// The first in the queue is in flight; each of the others is meant for the position that the one
// before it leads to.

import { Connection, newId } from "./connection.js";
import { Shelf } from "./shelf.js";

const BUSY_RETRY_MS = 700;

/**
 * @typedef {object} SessionListener
 * @property {(picture: Picture, confirmed: BoardMessage, move: string) => Picture | null} predict
 * @property {(isLast: boolean) => {ask: string, safe: boolean}} options What each message asks.
 * @property {(before: BoardMessage, action: string | null) => void} changed The server sent a
 *   newer board; `action` is ours that led to it, or null if it came from elsewhere.
 * @property {() => void} redraw The board, the queue or the connection has changed.
 * @property {(piece: string) => void} unplayable
 * @property {(reply: HintMessage | VerdictMessage) => void} answered
 * @property {(question: string, action: string) => Promise<boolean>} confirm
 * @property {(reply: RefusedMessage, dropped: number) => void} refused `dropped` counts the moves
 *   that went with it, the refused one included.
 * @property {(dropped: number) => void} notShown Input that can't be shown offline was dropped.
 */

/**
 * @typedef {object} Queued
 * @property {string} id
 * @property {Intent} intent
 * @property {string} [shown] The move that the table has drawn for it, ahead of the server.
 * @property {(isPlayed: boolean) => void} settle
 */

export class Session {
  isOnline = true;
  /** Whether the queue would outlast the page. */
  isKept = true;
  /** @type {Queued[]} */
  #queue = [];
  /** The version that the first in the queue is meant for. */
  #version = 0;
  /** @type {ActionMessage | null} */
  #inFlight = null;
  /** @type {ActionMessage | null} A hint or a check that is being worked out. */
  #question = null;
  #wasStale = false;
  #mayHaveLeftovers = true;
  #shelf;
  #connection;
  #listener;

  /**
   * @param {string} path
   * @param {BoardMessage} board
   * @param {SessionListener} listener
   */
  constructor(path, board, listener) {
    this.board = board;
    /** @type {Picture} The board with the queue on top, as far as that is clear. */
    this.picture = board;
    this.#listener = listener;
    this.#shelf = new Shelf(path, newId());
    this.#connection = new Connection(path, {
      reply: (reply) => this.#receive(reply),
      online: (isOnline) => this.#setOnline(isOnline),
    });
  }

  /** How many actions wait for the server. */
  get waiting() {
    return this.#queue.length;
  }

  /** Whether the solver is working on a check. */
  get isChecking() {
    return this.#question?.action === "check";
  }

  /** Takes up whatever an earlier page left unsent. */
  start() {
    this.#carryOn();
  }

  /** Asks for the board again. */
  look() {
    this.#connection.look();
  }

  /**
   * Resolves to whether each was played. One that isn't takes those after it along.
   * @param {Intent[]} intents
   */
  submit(...intents) {
    if (!this.#queue.length) this.#version = this.board.version;
    const outcomes = intents.map(
      (intent) => new Promise((settle) => this.#queue.push({ id: newId(), intent, settle })),
    );
    this.#carryOn();
    return /** @type {Promise<boolean[]>} */ (Promise.all(outcomes));
  }

  #carryOn() {
    if (!this.isOnline) this.#keepOnlyWhatShows();
    this.#sendNext();
    this.#project();
    const shown = this.#queue.slice(0, this.#countShown());
    const moves = shown.map(({ id, shown: action = "" }) => ({ id, action }));
    this.isKept = this.#shelf.put({ version: this.#version, moves });
    this.#listener.redraw();
  }

  /** @param {Queued} queued */
  #resolve({ intent }) {
    return intent.action ?? this.board.click[intent.piece ?? ""];
  }

  #project() {
    this.picture = this.board;
    for (const queued of this.#version === this.board.version ? this.#queue : []) {
      const action = this.#resolve(queued);
      const next = action && this.#listener.predict(this.picture, this.board, action);
      if (!next) break;
      this.picture = next;
      queued.shown = action;
    }
  }

  #countShown() {
    const first = this.#queue.findIndex(({ shown }) => !shown);
    return first < 0 ? this.#queue.length : first;
  }

  /** Anything else would be played by surprise when the connection returns. */
  #keepOnlyWhatShows() {
    this.#project();
    const dropped = this.#dropFrom(this.#countShown());
    for (const queued of this.#queue) queued.intent = { action: queued.shown };
    if (dropped || this.#question) this.#listener.notShown(dropped);
    if (this.#question) this.#connection.forget(this.#question.id);
    this.#question = null;
  }

  /**
   * Returns how many there were.
   * @param {number} index
   */
  #dropFrom(index) {
    if (index === 0 && this.#inFlight) {
      this.#connection.forget(this.#inFlight.id);
      this.#inFlight = null;
    }
    const dropped = this.#queue.splice(index);
    for (const { settle } of dropped) settle(false);
    return dropped.length;
  }

  #sendNext() {
    while (!this.#inFlight && (this.#queue.length || this.#takeLeftover())) {
      const [queued] = this.#queue;
      const action = this.#resolve(queued);
      const message = {
        id: queued.id,
        version: this.#version,
        action,
        ...this.#listener.options(this.isOnline && this.#queue.length === 1),
      };
      const { status, can_undo: canUndo, can_redo: canRedo } = this.board;
      const isIdle = { undo: canUndo, restart: canUndo, redo: canRedo }[action] === false;
      if (status !== "playing" && this.#version === this.board.version) {
        this.#dropFrom(0);
      } else if (action && !isIdle && !isQuestion(action)) {
        this.#inFlight = message;
        this.#connection.send(message);
      } else {
        this.#queue.shift()?.settle(isQuestion(action));
        if (!action) this.#listener.unplayable(queued.intent.piece ?? "");
        if (isQuestion(action)) this.#ask(message);
      }
    }
  }

  /** @param {ActionMessage} message */
  #ask(message) {
    if (this.#question) return;
    this.#question = message;
    this.#connection.send(message);
  }

  #takeLeftover() {
    const leftover = this.#mayHaveLeftovers ? this.#shelf.takeLeftover() : null;
    this.#mayHaveLeftovers = leftover !== null;
    if (!leftover?.moves.length) return false;
    this.#version = leftover.version;
    for (const { id, action } of leftover.moves) {
      this.#queue.push({ id, intent: { action }, shown: action, settle() {} });
    }
    return true;
  }

  /** @param {boolean} isOnline */
  #setOnline(isOnline) {
    if (isOnline === this.isOnline) return;
    this.isOnline = isOnline;
    // The reply that brought the connection back carries on from here.
    if (!isOnline) this.#carryOn();
  }

  /** @param {Reply} reply */
  #receive(reply) {
    const sent = [this.#inFlight, this.#question].find((each) => each && each.id === reply.ack);
    if (sent === this.#question) this.#question = null;
    if (reply.type === "refused") {
      this.#refuse(reply, sent);
    } else {
      const ours = this.#inFlight;
      if (sent && sent === ours) this.#advance(reply);
      if (reply.type === "board") this.#accept(reply, ours);
      else this.#listener.answered(reply);
    }
    this.#carryOn();
  }

  /** @param {BoardMessage | HintMessage | VerdictMessage} reply */
  #advance(reply) {
    this.#inFlight = null;
    this.#version = ("reached" in reply && reply.reached) || reply.version;
    this.#queue.shift()?.settle(true);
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
    if (board.version === before.version) return;
    this.picture = board;
    // Our action may have got through even if the connection lost its reply.
    this.#listener.changed(before, sent?.version === before.version ? sent.action : null);
  }

  /**
   * @param {RefusedMessage} refusal
   * @param {ActionMessage | null} [sent]
   */
  #refuse(refusal, sent) {
    const isMove = !!sent && sent === this.#inFlight;
    if (sent && refusal.code === "unconfirmed") {
      this.#confirm(refusal, sent);
    } else if (isMove && refusal.code === "busy") {
      this.#listener.refused(refusal, 0);
      setTimeout(() => sent === this.#inFlight && this.#connection.send(sent), BUSY_RETRY_MS);
    } else if (refusal.code === "forbidden") {
      // The queue stays on its shelf, for when the player has signed in again.
      this.#connection.close();
      this.#listener.refused(refusal, 0);
    } else if (sent) {
      this.#wasStale = refusal.code === "stale";
      this.#listener.refused(refusal, isMove ? this.#dropFrom(0) : 0);
    }
  }

  /**
   * @param {RefusedMessage} refusal
   * @param {ActionMessage} sent
   */
  async #confirm(refusal, sent) {
    const isAgreed = await this.#listener.confirm(refusal.message, sent.action);
    const again = { ...sent, ask: "never" };
    if (sent !== this.#inFlight) {
      if (isAgreed) this.#ask(again);
    } else if (isAgreed) {
      this.#inFlight = again;
      this.#connection.send(again);
    } else {
      this.#dropFrom(0);
    }
    this.#carryOn();
  }
}

/** @param {string} action */
function isQuestion(action) {
  return action === "hint" || action === "check";
}
