// The page's side of the engine's worker. Importing it starts that.

import { aboutApp, HOME, isOwn, said } from "./app.js";
import { changeGame, savedGame } from "./store.js";

/** It has a sentence for the player. */
export class DeviceError extends Error {}

const worker = new Worker(`${HOME}engine.js`, { type: "module" });
/** @type {Promise<never>} */
const broken = new Promise((_, reject) => {
  worker.onerror = () => reject(new DeviceError(said("noEngine")));
});
export const about = await aboutApp();
worker.postMessage({ ...about, language: document.documentElement.lang });

/**
 * @param {object} request As `games/offline/boot.py` reads it.
 * @returns {Promise<Opaque>}
 */
export function callEngine(request) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(JSON.stringify(request), [port2]);
  const answered = new Promise((resolve, reject) => {
    port1.onmessage = ({ data: { answer, error } }) => {
      port1.close();
      if (error) console.error(error);
      if (error) reject(new DeviceError(said("noEngine")));
      else resolve(JSON.parse(answer));
    };
  });
  return Promise.race([answered, broken]);
}

/**
 * Plays a message on a saved game, and resolves to the reply once the outcome is saved. Tabs take
 * turns, each starting from what the last one saved.
 * @param {string} id
 * @param {ActionMessage} message
 * @param {number} elapsed Seconds at the table since its last message.
 * @returns {Promise<Reply>}
 */
export function act(id, message, elapsed) {
  const now = Date.now();
  return navigator.locks.request(`offline-game-${id}`, async () => {
    const saved = await savedGame(id);
    if (!saved || !isOwn(saved)) throw new DeviceError(said("gone"));
    const { reply, changes } = await callEngine({ saved, message, now: now / 1000, elapsed });
    const isNews = message.action !== "look";
    const stamps = changes.board && { app: about.version, opened: now };
    await changeGame(id, { ...changes, ...stamps }, isNews).catch(() => {
      if (isNews) throw new DeviceError(said("notSaved"));
    });
    return reply;
  });
}
