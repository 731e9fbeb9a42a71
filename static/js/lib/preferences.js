// Preferences live on <html> as data attributes, where the style sheets read them too.

import { all, one } from "./dom.js";
import { post } from "./http.js";

/** @param {string} name */
export function preference(name) {
  return document.documentElement.dataset[name];
}

/**
 * Applies a preference at once, then stores it. Resolves to whether it was stored.
 * @param {string} name
 * @param {string} value
 */
export async function setPreference(name, value) {
  document.documentElement.dataset[name] = value;
  showPreferences();
  const url = one("#preferences form").getAttribute("action") ?? "";
  const response = await post(url, new URLSearchParams({ [name]: value })).catch(() => null);
  return response?.ok ?? false;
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
