// Sends the moves that tables left on their shelves. Any page does, so that they don't depend on
// the player finding that game again.

import { alertOnPage } from "../web/alert.js";
import { pause, post } from "../web/http.js";
import { fill } from "../web/text.js";
import { isStep, shelves, versionAfter } from "./shelf.js";

const REPLY_MS = 8000;
const BUSY_RETRY_MS = 700;
const BUSY_TRIES = 5;

/**
 * `foreign` is a game that isn't this visitor's: its moves wait for its player to sign in.
 * @typedef {"played" | "dropped" | "foreign" | "unanswered"} Outcome
 */

/**
 * Resolves to what became of each shelf.
 * @param {string} [except] A game whose table sends its own.
 * @returns {Promise<Outcome[]>}
 */
export async function sendWaitingMoves(except) {
  /** @type {Outcome[]} */
  const outcomes = [];
  // One at a time, as two tabs' moves for one game must not interleave.
  for (const shelf of shelves()) {
    const isForSite = shelf.game.startsWith("/games/") && shelf.game !== except;
    if (isForSite) outcomes.push(await sendShelf(shelf));
  }
  return outcomes;
}

/**
 * @param {ReturnType<typeof shelves>[number]} shelf
 * @returns {Promise<Outcome>}
 */
async function sendShelf({ game, version, moves, clear }) {
  let unplayed = moves.filter(({ action }) => isStep(action)).length;
  for (const move of moves) {
    const message = { ...move, version };
    const reply = await send(game, message);
    if (!reply) return "unanswered";
    if (reply.type === "board") {
      version = versionAfter(message, reply);
      if (isStep(move.action)) unplayed--;
    } else if (reply.code === "forbidden") {
      return "foreign";
    } else if (reply.code !== "unconfirmed") {
      // Only a question leaves the others standing: the table showed them as if it were declined.
      break;
    }
  }
  if (clear() && unplayed) sayDropped(unplayed);
  return unplayed ? "dropped" : "played";
}

/**
 * Resolves to null if the server has not settled it.
 * @param {string} game
 * @param {ActionMessage} message
 * @returns {Promise<BoardMessage | RefusedMessage | null>}
 */
async function send(game, message) {
  for (let tries = 0; tries < BUSY_TRIES; tries++) {
    const body = JSON.stringify(message);
    const signal = AbortSignal.timeout(REPLY_MS);
    const response = await post(`${game}actions/`, body, signal).catch(() => null);
    const reply = await response?.json().catch(() => null);
    if (!reply?.type && ![403, 404].includes(response?.status ?? 0)) return null;
    if (reply?.code !== "busy") return reply;
    await pause(BUSY_RETRY_MS);
  }
  return null;
}

/** @param {number} count */
function sayDropped(count) {
  const template = ngettext(
    "%(count)s move that you made without a connection could no longer be played.",
    "%(count)s moves that you made without a connection could no longer be played.",
    count,
  );
  alertOnPage(fill(template, { count }));
}
