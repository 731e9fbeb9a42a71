// Preferences live on <html> as data attributes, where the style sheets read them too.

import { all, one } from "./dom.js";
import { post } from "./http.js";

/** @param {string} name */
export function preference(name) {
  return document.documentElement.dataset[name];
}

/** @type {Record<string, Promise<unknown>>} The latest request for each preference. */
const saving = {};

/**
 * Applies a preference at once, then stores it. Resolves to whether it was stored.
 * @param {string} name
 * @param {string} value
 */
export async function setPreference(name, value) {
  document.documentElement.dataset[name] = value;
  showPreferences();
  const url = one("#preferences form").getAttribute("action") ?? "";
  const send = () => post(url, new URLSearchParams({ [name]: value })).catch(() => null);
  // One after another, or a slow earlier choice could land last.
  const request = saving[name]?.then(send) ?? send();
  saving[name] = request;
  return (await request)?.ok ?? false;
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
