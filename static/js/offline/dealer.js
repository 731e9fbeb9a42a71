// Starts a game on this device. As on the site, a player has one unfinished game of each variant.

import { newId } from "../play/connection.js";
import { confirmFirst } from "../web/confirm.js";
import { isOwn, note, owner, said } from "./app.js";
import { about, act, callEngine } from "./engine.js";
import { addGame, changeDeals, deleteGame, savedGames } from "./store.js";

/** Resolves to the player's own, the last opened first. */
export async function unfinishedGames() {
  const games = await savedGames();
  return games.filter((game) => isOwn(game) && game.board.status === "playing");
}

/**
 * Resolves to the new game, or to the unfinished one if that is kept.
 * @param {string} variant
 * @param {{isWinnable?: boolean, setup?: Opaque, resumes?: boolean}} wish
 * @returns {Promise<SavedGame>}
 */
export async function deal(variant, { isWinnable, setup, resumes }) {
  const inSlot = async () => (await unfinishedGames()).filter((game) => game.variant === variant);
  const [atStake] = resumes ? [] : await inSlot();
  if (atStake?.steps.length && !(await confirmFirst(said("ends"), gettext("End it and start")))) {
    return atStake;
  }
  return navigator.locks.request("offline-deal", async () => {
    const replaced = await inSlot();
    if (resumes && replaced.length) return replaced[0];
    const game = await newGame(variant, setup ?? (await findSetup(variant, isWinnable)));
    for (const old of replaced) await end(old);
    await addGame(game);
    return game;
  });
}

/**
 * @param {string} variant
 * @param {boolean} [isWinnable]
 */
async function findSetup(variant, isWinnable) {
  const { setup, isStocked } = about.variants[variant];
  if (setup) return setup;
  if (isWinnable && isStocked) {
    const [stocked] = await changeDeals(variant, (setups) => setups.slice(1));
    note("stocked", "0");
    if (stocked) return stocked;
    // For the page that shows the game, which may be the next one.
    note("notice", said("noStock"));
  }
  return callEngine({ shuffle: variant });
}

/**
 * @param {string} variant
 * @param {Opaque} setup
 * @returns {Promise<SavedGame>}
 */
async function newGame(variant, setup) {
  const { kind, rules } = about.variants[variant];
  const saved = {
    ...{ id: crypto.randomUUID(), kind, variant, rules, setup, steps: [] },
    ...{ assisted: false, paused: false, seconds: 0, playing_seconds: 0 },
  };
  const message = { id: newId(), version: 0, action: "look" };
  const { changes } = await callEngine({ saved, message, now: 0, elapsed: 0 });
  return { ...saved, ...changes, owner: owner(), opened: Date.now(), app: about.version };
}

/** @param {SavedGame} game */
function end({ id, steps, board }) {
  if (!steps.length) return deleteGame(id);
  return act(id, { id: newId(), version: board.version, action: "resign" }, 0);
}
