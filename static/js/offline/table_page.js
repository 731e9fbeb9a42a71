// An offline table: the usual one, on a game that this device keeps.

import { host, newId } from "../play/connection.js";
import { keepClear, notify, showState } from "../table/notice.js";
import { all, closest, create, embedded, one } from "../web/dom.js";
import { addressOf, HOME, isOwn, note, noted, said } from "./app.js";
import { starter } from "./app_page.js";
import { DeviceConnection } from "./connection.js";
import { deal, unfinishedGames } from "./dealer.js";
import { about, act, DeviceError } from "./engine.js";
import { followFate, openReview, resultOf } from "./result.js";
import { savedGame } from "./store.js";

/** @type {string} */
const variant = embedded("variant");
const { kind } = about.variants[variant];
const wantsWinnable = noted(`deal:${kind}`) === "true";
const starting = Object.assign(create("p", "notice", said("starting")), { role: "status" });
let isLeaving = false;

one(".notices").append(starting);
for (const box of /** @type {HTMLInputElement[]} */ (all("#new-game [name=deal]"))) {
  box.checked = wantsWinnable;
}
open().catch((error) => {
  starting.remove();
  showState(reasonOf(error));
});

async function open() {
  const game = await findGame();
  if (game.variant !== variant) return location.replace(addressOf(game));
  history.replaceState(null, "", addressOf(game));
  const board = game.app === about.version ? game.board : await boardAfterUpgrade(game);
  starter.start = (chosen, isWinnable) => leaveFor(game, chosen, { isWinnable });
  one("#result").addEventListener("click", ({ target }) => {
    if (closest(target, "#again")) leaveFor(game, variant, { setup: game.setup });
  });
  followFate(game.id);
  Object.assign(host, {
    connect: (/** @type {string} */ _, /** @type {Opaque} */ listener) =>
      new DeviceConnection(game.id, {
        ...listener,
        reply(reply) {
          starting.remove();
          keepClear();
          listener.reply(reply);
        },
      }),
    result: () => resultOf(game.id),
    review: () => openReview(game.id),
  });
  one("#main").dataset.game = `${HOME}${game.id}/`;
  one("#first-board").textContent = JSON.stringify(board);
  // These cards only gave the board its shape.
  const cards = all("#board .card");
  for (const card of cards) card.remove();
  one("#board").classList.toggle("dealing", cards.length > 0 && board.version === 0);
  starting.classList.add("playable-soon");
  await import("../table/game.js");
  const notice = noted("notice");
  if (notice) notify(notice);
  note("notice", "");
}

/** The game that the address names, or else the one in progress, or else a new one. */
async function findGame() {
  const asked = new URLSearchParams(location.search);
  const named = await savedGame(asked.get("game") ?? "");
  if (named && isOwn(named)) return named;
  if (asked.has("deal")) return deal(variant, { isWinnable: asked.get("deal") === "winnable" });
  const wish = { isWinnable: wantsWinnable, resumes: true };
  if (location.pathname !== `${HOME}${kind}/`) return deal(variant, wish);
  const latest = (await unfinishedGames()).find((game) => game.kind === kind);
  return latest ?? deal(variant, wish);
}

/**
 * Another release's board may not be one that this table can draw.
 * @param {SavedGame} game
 */
async function boardAfterUpgrade({ id }) {
  const reply = await act(id, { id: newId(), version: 0, action: "look" }, 0);
  if (reply.type === "refused") throw new DeviceError(reply.message);
  return reply;
}

/**
 * Deals here, where the engine is running, so that the next page shows its cards at once.
 * @param {SavedGame} current
 * @param {string} chosen
 * @param {Parameters<typeof deal>[1]} wish
 */
async function leaveFor(current, chosen, wish) {
  if (isLeaving) return;
  isLeaving = true;
  try {
    const next = await deal(chosen, wish);
    if (next.id !== current.id) return location.replace(addressOf(next));
  } catch (error) {
    notify(reasonOf(error));
  }
  for (const dialog of /** @type {HTMLDialogElement[]} */ (all("dialog[open]"))) dialog.close();
  isLeaving = false;
}

/** @param {unknown} error */
function reasonOf(error) {
  if (error instanceof DeviceError) return error.message;
  console.error(error);
  return said("notSaved");
}
