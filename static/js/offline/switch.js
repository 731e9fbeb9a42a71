// The switch that downloads the app, and removes it.

import { confirmFirst } from "../web/confirm.js";
import { one, setText } from "../web/dom.js";
import { keptUnder } from "../web/storage.js";
import { HOME, isSiteInReach, isTurnedOn, note, PREFIX, said } from "./app.js";
import { sendGames } from "./sending.js";
import { deleteStore, savedGames } from "./store.js";
import { noteLooks } from "./upkeep.js";

const panel = one("#switch");
const { worker: script = "" } = panel.dataset;
/** @type {HTMLInputElement} */
const box = one(".switch input", panel);
const [download, failure] = [one("#download"), one("#switch-error")];
const missing = whatIsMissing();

if (missing) {
  one(`[data-missing=${missing}]`).hidden = false;
} else {
  one(".switch", panel).hidden = false;
  box.checked = isTurnedOn();
  box.addEventListener("change", () => (box.checked ? turnOn() : askAndTurnOff()));
  new BroadcastChannel("offline-download").onmessage = ({ data }) => showProgress(data / 100);
  if (box.checked && !(await appRegistration())?.active) turnOn();
}

function whatIsMissing() {
  if (!isSecureContext) return "https";
  if (!navigator.serviceWorker) return "worker";
  return script ? "" : "app";
}

/** Asked for an address that has none of its own, a browser gives every visitor's. */
async function appRegistration() {
  const found = await navigator.serviceWorker.getRegistration(HOME);
  return found?.scope.endsWith(HOME) ? found : undefined;
}

/** @param {number} share */
function showProgress(share) {
  one("progress", download).setAttribute("value", String(share));
  setText(
    one("b", download),
    share.toLocaleString(document.documentElement.lang, { style: "percent" }),
  );
}

async function turnOn() {
  failure.hidden = true;
  download.hidden = false;
  showProgress(0);
  try {
    note("worker", script);
    navigator.storage.persist();
    await Promise.all([noteLooks(), install()]);
    location.reload();
  } catch {
    if (!box.checked) return;
    await removeEverything();
    box.checked = false;
    download.hidden = true;
    setText(failure, said("failed"));
    failure.hidden = false;
  }
}

async function install() {
  const { installing, waiting, active } = await navigator.serviceWorker.register(script);
  const worker = /** @type {ServiceWorker} */ (installing ?? waiting ?? active);
  while (worker.state !== "activated") {
    if (worker.state === "redundant") throw new Error("The app was not installed");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

async function askAndTurnOff() {
  box.disabled = true;
  const isInReach = await isSiteInReach();
  if (isInReach) await sendGames();
  const count = (await savedGames()).filter(({ board, url }) => board.started && !url).length;
  if (!count || (await confirmFirst(`${said("loses")} ${count}`, said("turnOff")))) {
    await removeEverything();
    location.replace(HOME);
  } else {
    Object.assign(box, { checked: true, disabled: false }).focus();
  }
}

async function removeEverything() {
  for (const [key] of [...keptUnder(PREFIX), ...keptUnder(`waiting:${HOME}`)]) {
    localStorage.removeItem(key);
  }
  const registration = await appRegistration();
  registration?.installing?.postMessage("stop");
  await registration?.unregister();
  const ours = (await caches.keys()).filter((name) => name.startsWith("offline-"));
  await Promise.all([deleteStore(), ...ours.map((name) => caches.delete(name))]);
}
