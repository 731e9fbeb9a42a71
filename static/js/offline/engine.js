// The page's side of the engine's worker. Importing it starts that.

import { aboutApp, HOME, ownTokens, said } from "./app.js";
import { tell } from "./store.js";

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
 * @param {object} request With an `id`, for that saved game. Else as `games/offline/boot.py` reads it.
 * @returns {Promise<Opaque>}
 */
export function callEngine(request) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  const answered = new Promise((resolve, reject) => {
    port1.onmessage = ({ data: { answer, fault } }) => {
      port1.close();
      if (fault) reject(new DeviceError(said(fault)));
      else resolve(answer);
    };
  });
  return Promise.race([answered, broken]);
}

/**
 * Plays a message on a saved game, and resolves to the reply once the outcome is saved.
 * @param {string} id
 * @param {ActionMessage} message
 * @param {number} elapsed Seconds at the table since its last message.
 * @returns {Promise<Reply>}
 */
export async function act(id, message, elapsed) {
  const asked = { id, owners: ownTokens(), app: about.version, now: Date.now() };
  const reply = await callEngine({ ...asked, message, elapsed });
  if (message.action !== "look") tell(id);
  return reply;
}
