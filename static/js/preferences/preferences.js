// Preferences live on <html> as data attributes, where the style sheets read them too. The
// browser keeps a choice until the server has it, and every page applies what is kept.

import { all, one } from "../web/dom.js";
import { post } from "../web/http.js";
import { discard, keep, keptUnder } from "../web/storage.js";

const PREFIX = "preference:";
const RETRY_MS = 5000;

/** @param {string} name */
export function preference(name) {
  return document.documentElement.dataset[name];
}

/** @type {Record<string, Promise<unknown>>} The latest request for each preference. */
const saving = {};
let retryTimer = 0;

/**
 * Applies a preference at once, then stores it.
 * @param {string} name
 * @param {string} value
 * @returns {Promise<"saved" | "waiting" | "lost">} A lost one holds for this page only.
 */
export async function setPreference(name, value) {
  document.documentElement.dataset[name] = value;
  showPreferences();
  const isKept = keep(PREFIX + name, value);
  const url = one("#preferences form").getAttribute("action") ?? "";
  const send = () => post(url, new URLSearchParams({ [name]: value })).catch(() => null);
  // One after another, or a slow earlier choice could land last.
  const request = saving[name]?.then(send) ?? send();
  saving[name] = request;
  const response = await request;
  if (isKept && (!response || response.status >= 500)) {
    clearTimeout(retryTimer);
    retryTimer = setTimeout(sendWaitingPreferences, RETRY_MS);
    return "waiting";
  }
  discard(PREFIX + name, value);
  return response?.ok ? "saved" : "lost";
}

/** Applies and sends the choices that the server has not had yet. */
export function sendWaitingPreferences() {
  for (const [key, value] of keptUnder(PREFIX)) setPreference(key.slice(PREFIX.length), value);
}

/** Resolves once every choice so far has had its answer. */
export function preferencesSaved() {
  return Promise.all(Object.values(saving));
}

/** Brings every control for a preference in line with it. */
export function showPreferences() {
  for (const radio of /** @type {HTMLInputElement[]} */ (all("#preferences [type=radio]"))) {
    radio.checked = preference(radio.name) === radio.value;
  }
  for (const toggle of all("[data-toggles]")) {
    const [on] = (toggle.dataset.values ?? "").split(" ");
    toggle.ariaPressed = String(preference(toggle.dataset.toggles ?? "") === on);
  }
}
