// What every page does: dialogs, preferences and forms.

import { all, closest, one } from "../lib/dom.js";
import { csrfToken } from "../lib/http.js";
import { setPreference, showPreferences } from "../lib/preferences.js";

const RESUBMIT_MS = 1500;

showPreferences();

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target instanceof HTMLDialogElement && isOutside(event, target)) target.close();
  closest(target, "[data-closes]")?.closest("dialog")?.close();
  const opened = closest(target, "[data-opens]")?.dataset.opens;
  if (opened) /** @type {HTMLDialogElement} */ (one(`#${opened}`)).showModal();

  const toggle = closest(target, "[data-toggles]");
  if (!toggle) return;
  const [on, off] = (toggle.dataset.values ?? "").split(" ");
  setPreference(toggle.dataset.toggles ?? "", toggle.ariaPressed === "true" ? off : on);
});

one("#preferences").addEventListener("change", async (event) => {
  const { name, value } = /** @type {HTMLInputElement} */ (event.target);
  const isStored = await setPreference(name, value);
  const alert = one("#preferences .alert");
  alert.textContent = gettext("That could not be saved, so it holds for this page only.");
  alert.hidden = isStored;
  if (isStored && name === "language") location.reload();
});

// On the window, so that it runs after any script that handles the form itself.
let submittedAt = -RESUBMIT_MS;
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.method !== "post") return;
  // A double click must not deal twice.
  if (event.timeStamp - submittedAt < RESUBMIT_MS) event.preventDefault();
  submittedAt = event.timeStamp;
  const token = form.elements.namedItem("csrfmiddlewaretoken");
  if (token instanceof HTMLInputElement) token.value = csrfToken() || token.value;
});

for (const form of all("[data-submits-itself]")) /** @type {HTMLFormElement} */ (form).submit();

/**
 * Whether a click on a dialog was really on its backdrop.
 * @param {MouseEvent} event
 * @param {HTMLElement} dialog
 */
function isOutside({ x, y }, dialog) {
  const box = dialog.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}
