// What passes between this device and the site: who is playing, finished games, and winnable deals.

import { post } from "../web/http.js";
import { HOME, isOwn, isTurnedOn, note, noted, owner } from "./app.js";
import { changeDeals, changeGame, deleteGame, savedGames } from "./store.js";

const IMPORT = "/games/import/";
const REPLY_MS = 30_000;
const NO_REPLY_RETRY_MS = 5000;
const LATER_RETRY_MS = 60_000;
const RESTOCK_MS = 600_000;
const DEALS_KEPT = 3;
/** Games that the site has, kept for their links. */
const SENT_KEPT = 4;

let timer = 0;

/** @param {SavedGame} game */
function isToSend({ board, url, refusal }) {
  return board.status !== "playing" && board.started && !url && refusal === undefined;
}

/** Resolves after one try. It tries again by itself while there is something to send. */
export async function sendGames() {
  const wait = await navigator.locks.request("offline-sending", round).catch(() => LATER_RETRY_MS);
  clearTimeout(timer);
  if (wait) timer = setTimeout(sendGames, wait);
}

/** Resolves to how long to wait before another round, or 0 if none is needed. */
async function round() {
  if (!isTurnedOn()) return 0;
  const waiting = async () => (await savedGames()).filter(isToSend).reverse();
  const status = await identify("GET");
  const own = (await waiting()).filter(isOwn);
  // The guest is made first, or a lost reply would lose their cookie, and the game go to two.
  const isKnown = status === 200 && (owner() || !own.length || (await identify("POST")) === 200);
  if (!isKnown) return own.length && (status === 403 ? LATER_RETRY_MS : NO_REPLY_RETRY_MS);
  let wait = 0;
  for (const game of await waiting()) {
    // Whether another guest's game may be stored is for the site to say.
    if (!isOwn(game) && !game.owner.startsWith("guest-")) continue;
    const outcome = await upload(game);
    if (outcome === 0) return NO_REPLY_RETRY_MS;
    if (outcome === 429 || outcome >= 500) return LATER_RETRY_MS;
    if (![200, 400, 409, 413].includes(outcome)) wait = LATER_RETRY_MS;
  }
  await tidy();
  return wait;
}

/**
 * Resolves to a status of 0 if the site gave no answer that could be read.
 * @param {Promise<Response>} request
 * @returns {Promise<{status: number, reply: Opaque}>}
 */
async function read(request) {
  const response = await request.catch(() => null);
  const reply = await response?.json().catch(() => null);
  // A proxy may turn a large one away itself.
  return { status: reply || response?.status === 413 ? (response?.status ?? 0) : 0, reply };
}

/**
 * Asks who is at this device, and gives them the games that were theirs as a guest.
 * @param {"GET" | "POST"} method
 */
async function identify(method) {
  const [url, signal] = [`${IMPORT}device/`, AbortSignal.timeout(REPLY_MS)];
  const headers = { Accept: "application/json" };
  const { status, reply } = await read(
    method === "GET" ? fetch(url, { headers, signal }) : post(url, new URLSearchParams(), signal),
  );
  // Signed out of a site for members: whoever plays next may be someone else.
  if (status === 403 && method === "GET") await becomes("");
  if (status === 200) await becomes(reply.owner, reply.former);
  return status;
}

/**
 * @param {string} player
 * @param {string[]} [former]
 */
async function becomes(player, former = []) {
  const isNew = player !== owner();
  note("former", former.join(" "));
  note("owner", player);
  for (const game of await savedGames()) {
    if (game.owner === player) continue;
    if (isOwn(game)) await changeGame(game.id, { owner: player });
    else if (game.url) await deleteGame(game.id);
    else if (isNew) await changeGame(game.id, {});
  }
}

/**
 * Resolves to the reply's status.
 * @param {SavedGame} game
 */
async function upload({ id, kind, rules, setup, steps, assisted, playing_seconds, owner: label }) {
  const played = steps.map(({ action, safe, at }) => ({ action, safe, at: new Date(1000 * at) }));
  const game = { id, kind, rules, setup, steps: played, assisted, playing_seconds, owner: label };
  const signal = AbortSignal.timeout(REPLY_MS);
  const { status, reply } = await read(post(IMPORT, JSON.stringify(game), signal));
  if (status === 200) await changeGame(id, { url: reply.url });
  if (status === 400 || status === 413) await changeGame(id, { refusal: reply?.error ?? "" });
  if (status === 403) await changeGame(id, { delay: reply.error });
  return status;
}

async function tidy() {
  const done = (await savedGames()).filter(
    ({ board, url }) => url || (board.status !== "playing" && !board.started),
  );
  for (const { id } of done.slice(SENT_KEPT)) await deleteGame(id);
}

/** Asks for the winnable deals that the device lacks, unless it has lately. */
export function stockDeals() {
  return navigator.locks.request("offline-stocking", async () => {
    const cached = await caches.match(`${HOME}about.json`, { ignoreSearch: true });
    if (!cached || Math.abs(Date.now() - Number(noted("stocked"))) < RESTOCK_MS) return;
    /** @type {AboutApp} */
    const { variants } = await cached.json();
    for (const [variant, { isStocked }] of Object.entries(variants)) {
      if (isStocked && isTurnedOn() && !(await stock(variant))) return;
    }
    note("stocked", String(Date.now()));
  });
}

/**
 * Resolves to whether the site is worth asking for another variant.
 * @param {string} variant
 */
async function stock(variant) {
  const count = DEALS_KEPT - (await changeDeals(variant)).length;
  if (count <= 0) return true;
  const asked = new URLSearchParams({ variant, count: String(count) });
  const signal = AbortSignal.timeout(REPLY_MS);
  const { status, reply } = await read(post(`${IMPORT}deals/`, asked, signal));
  if (status !== 200 || !isTurnedOn()) return status === 429;
  await changeDeals(variant, (setups) => [
    ...new Map([...setups, ...reply.deals].map((setup) => [JSON.stringify(setup), setup])).values(),
  ]);
  return true;
}
