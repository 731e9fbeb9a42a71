// The one question that the site asks before something that can't be taken back.

import { setPreference } from "../preferences/preferences.js";
import { one } from "./dom.js";

/**
 * @param {string} question
 * @param {string} yes The label of the button that goes ahead.
 * @param {{html?: string, mayStopAsking?: boolean}} [options] `html` is from the server.
 * @returns {Promise<boolean>}
 */
export async function confirmFirst(question, yes, { html = "", mayStopAsking = false } = {}) {
  /** @type {HTMLDialogElement} */
  const dialog = one("#confirm");
  /** @type {HTMLInputElement} */
  const stopAsking = one("#confirm-stop input");
  if (dialog.open) return false;
  one("#confirm-text").textContent = question;
  one("#confirm-detail").innerHTML = html;
  one("#confirm-yes").textContent = yes;
  one("#confirm-stop").hidden = !mayStopAsking;
  stopAsking.checked = false;
  dialog.returnValue = "";
  dialog.showModal();
  // Not on the other button: a key that is still down, or pressed twice, must not agree.
  one("#confirm-no").focus();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  const isAgreed = dialog.returnValue === "yes";
  if (isAgreed && stopAsking.checked) setPreference("ask", "off");
  return isAgreed;
}
