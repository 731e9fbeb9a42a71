// Runs the site's own engine under Pyodide. Each request and each answer is JSON.

/** @type {Promise<(request: string) => string>} */
let starting;

addEventListener("message", async ({ data, ports: [port] }) => {
  if (!port) {
    starting = start(data);
    return;
  }
  try {
    port.postMessage({ answer: (await starting)(data) });
  } catch (error) {
    port.postMessage({ error: String(error) });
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
  return python.pyimport("boot").start(language);
}
