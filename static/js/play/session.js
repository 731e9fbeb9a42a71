// One player's side of a game: the last board from the server, and their input queued behind it.
// The first in the queue is in flight; each of the others is meant for the position that the one
// before it leads to. What has been sent may have been played, so only the server can refuse it.

import { host, newId } from "./connection.js";
import { isStep, Shelf, versionAfter } from "./shelf.js";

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
 * @property {(reply: RefusedMessage, dropped: number, action?: string) => void} refused `dropped`
 *   counts the moves that went with it, the refused one included.
 * @property {() => void} notShown Input that can't be shown offline was dropped, unsent.
 * @property {() => void} unanswered The connection went, leaving open what can't be shown.
 */

/**
 * @typedef {object} Queued
 * @property {string} id
 * @property {Intent} intent
 * @property {string} [kept] Its action, once the table has drawn it or sent it. From then on it
 *   outlasts the connection and the page.
 * @property {string} [ask] What it was last sent with, which records the player's agreement.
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
  /** Whether the one in flight was refused until the player agrees to it. */
  #isConfirming = false;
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
    this.#connection = host.connect(path, {
      reply: (reply) => this.#receive(reply),
      online: (isOnline) => this.#setOnline(isOnline),
    });
  }

  /** How many actions wait for the server. */
  get waiting() {
    return this.#queue.length;
  }

  /** How many of those are moves. */
  get waitingMoves() {
    return countMoves(this.#queue);
  }

  /** Whether the solver is working on a check. */
  get isChecking() {
    return this.isOnline && this.#question?.action === "check";
  }

  /** Takes up whatever an earlier page left unsent. */
  start() {
    this.#carryOn();
  }

  /** Asks for the board again. */
  askForBoard() {
    this.#connection.askForBoard();
  }

  /**
   * Resolves to whether each was played. One that isn't takes those after it along.
   * @param {Intent[]} intents
   */
  submit(...intents) {
    if (!this.#queue.length) this.#version = this.board.version;
    const outcomes = intents.map(
      (intent) =>
        new Promise((settle) => this.#queue.push({ id: newId(), intent, ask: intent.ask, settle })),
    );
    this.#carryOn();
    return /** @type {Promise<boolean[]>} */ (Promise.all(outcomes));
  }

  #carryOn() {
    if (!this.isOnline) this.#keepOnlyWhatShows();
    this.#sendNext();
    this.#project();
    const kept = this.#queue.slice(this.#isConfirming ? 1 : 0, this.#countKept());
    const moves = kept.map(({ id, kept: action = "", ask }) => ({ id, action, ask }));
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
      // Offline, play goes on over what was sent and can't be drawn, such as an undo.
      const isPassedOver = !this.isOnline && queued.id === this.#inFlight?.id;
      if (!next && isPassedOver && action !== "resign") continue;
      if (!next) break;
      this.picture = next;
      queued.kept = action;
    }
  }

  #countKept() {
    const first = this.#queue.findIndex(({ kept }) => !kept);
    return first < 0 ? this.#queue.length : first;
  }

  /** Anything else would be played by surprise when the connection returns. */
  #keepOnlyWhatShows() {
    this.#project();
    if (this.#dropFrom(this.#countKept()).length) this.#listener.notShown();
    for (const queued of this.#queue) queued.intent = { action: queued.kept };
    if (this.#question && this.waitingMoves) {
      // Its answer would be too late to show. The next board says whether it counted as help.
      this.#connection.forget(this.#question.id);
      this.#question = null;
    }
  }

  /**
   * Returns those that it dropped.
   * @param {number} index
   */
  #dropFrom(index) {
    if (index === 0 && this.#inFlight) {
      this.#connection.forget(this.#inFlight.id);
      this.#inFlight = null;
    }
    const dropped = this.#queue.splice(index);
    for (const { settle } of dropped) settle(false);
    return dropped;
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
        ...(queued.ask && { ask: queued.ask }),
      };
      // A later board may be the very result of this action, so it says nothing against it.
      const isCurrent = this.#version === this.board.version;
      const { status, can_undo: canUndo, can_redo: canRedo } = this.board;
      const isIdle =
        isCurrent && { undo: canUndo, restart: canUndo, redo: canRedo }[action] === false;
      if (status !== "playing" && isCurrent) {
        this.#dropFrom(0);
      } else if (action && !isIdle && !isQuestion(action)) {
        this.#send(message);
      } else {
        this.#queue.shift()?.settle(isQuestion(action));
        if (!action) this.#listener.unplayable(queued.intent.piece ?? "");
        if (isQuestion(action)) this.#ask(message);
      }
    }
  }

  /** @param {ActionMessage} message For the first in the queue. */
  #send(message) {
    const { action, ask } = message;
    Object.assign(this.#queue[0], { intent: { action }, kept: action, ask });
    this.#inFlight = message;
    this.#connection.send(message);
  }

  /** @param {ActionMessage} message */
  #ask(message) {
    if (this.#question) return;
    this.#question = message;
    this.#connection.send(message);
  }

  #takeLeftover() {
    const leftover = this.#mayHaveLeftovers && this.#shelf.takeLeftover();
    this.#mayHaveLeftovers = !!leftover;
    if (!leftover) return false;
    this.#version = leftover.version;
    for (const { id, action, ask } of leftover.moves) {
      this.#queue.push({ id, intent: { action }, kept: action, ask, settle() {} });
    }
    return true;
  }

  /** @param {boolean} isOnline */
  #setOnline(isOnline) {
    if (isOnline === this.isOnline) return;
    this.isOnline = isOnline;
    // Another tab on this game may have been closed meanwhile.
    this.#mayHaveLeftovers = isOnline;
    // The reply that brought the connection back carries on from here.
    if (isOnline) return;
    const sent = this.#isConfirming ? null : (this.#inFlight ?? this.#question);
    if (sent && !this.#listener.predict(this.board, this.board, sent.action)) {
      this.#listener.unanswered();
    }
    this.#carryOn();
  }

  /** @param {Reply} reply */
  #receive(reply) {
    const sent = [this.#inFlight, this.#question].find((each) => each && each.id === reply.ack);
    if (sent === this.#question) this.#question = null;
    if (reply.type === "refused") {
      this.#refuse(reply, sent);
    } else if (reply.type === "board") {
      const ours = this.#inFlight;
      if (sent && sent === ours) this.#advance(versionAfter(sent, reply));
      this.#accept(reply, isStep(ours?.action) ? ours : null);
    } else {
      this.#listener.answered(reply);
    }
    this.#carryOn();
  }

  /**
   * Takes the one in flight off the queue.
   * @param {number} version What the next is meant for.
   */
  #advance(version, isPlayed = true) {
    this.#inFlight = null;
    this.#version = version;
    this.#queue.shift()?.settle(isPlayed);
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
      this.#listener.refused(refusal, isMove ? countMoves(this.#dropFrom(0)) : 0, sent.action);
    }
  }

  /**
   * @param {RefusedMessage} refusal
   * @param {ActionMessage} sent
   */
  async #confirm(refusal, sent) {
    const isMove = sent === this.#inFlight;
    if (isMove) this.#isConfirming = true;
    const isAgreed = await this.#listener.confirm(refusal.message, sent.action);
    if (isMove) this.#isConfirming = false;
    const again = { ...sent, ask: "never" };
    if (sent !== this.#inFlight) {
      if (isAgreed && !isMove) this.#ask(again);
    } else if (isAgreed) {
      this.#send(again);
    } else {
      // Moves that were drawn over it offline still stand.
      this.#advance(sent.version, false);
      this.#dropFrom(this.#countKept());
    }
    this.#carryOn();
  }
}

/** @param {Queued[]} queue */
function countMoves(queue) {
  return queue.filter(({ intent }) => isStep(intent.action)).length;
}

/** @param {string} action */
function isQuestion(action) {
  return action === "hint" || action === "check";
}
