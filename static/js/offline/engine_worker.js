// Runs the site's own engine under Pyodide, and saves what it plays. As both happen here, they
// go on while the page is drawing the move.

import { changeGameQuietly, savedGame } from "./store.js";

/** @type {Promise<(request: object) => Opaque>} */
let starting;

addEventListener("message", async ({ data, ports: [port] }) => {
  if (!port) {
    starting = start(data);
    return;
  }
  try {
    const call = await starting;
    port.postMessage(data.id ? await act(call, data) : { answer: call(data) });
  } catch (error) {
    console.error(error);
    port.postMessage({ fault: "noEngine" });
  }
});

/** @param {AboutApp & {language: string}} about */
async function start({ pyodide: folder, archive, language }) {
  const source = fetch(archive).then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(`${folder}pyodide.mjs`);
  const python = await loadPyodide({ indexURL: folder });
  python.unpackArchive(await source, "zip");
  // No later start could use compiled modules, so writing them would only cost time.
  python.runPython("import sys; sys.dont_write_bytecode = True");
  const call = python.pyimport("boot").start(language);
  return (/** @type {object} */ request) => JSON.parse(call(JSON.stringify(request)));
}

/**
 * Tabs take turns, each starting from what the last one saved. A fault names a sentence.
 * @param {(request: object) => Opaque} call
 * @param {{id: string, owners: string[], app: string, message: ActionMessage, now: number,
 *   elapsed: number}} request
 */
function act(call, { id, owners, app, message, now, elapsed }) {
  return navigator.locks.request(`offline-game-${id}`, async () => {
    const saved = await savedGame(id);
    if (!saved || !owners.includes(saved.owner)) return { fault: "gone" };
    const { reply, changes } = call({ saved, message, now: now / 1000, elapsed });
    try {
      if (changes.board) await changeGameQuietly(id, { ...changes, app, opened: now });
    } catch {
      if (message.action !== "look") return { fault: "notSaved" };
    }
    return { answer: reply };
  });
}
