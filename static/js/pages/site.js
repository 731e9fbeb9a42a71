// What every page does: the menu, dialogs, preferences and forms.

import { keepCatchingUp } from "../play/catch_up.js";
import { preferencesSaved, setPreference, showPreferences } from "../preferences/preferences.js";
import { alertOnPage } from "../web/alert.js";
import { all, closest, one } from "../web/dom.js";
import { sendInPlace } from "../web/forms.js";
import { guardHeldKeys } from "../web/held_keys.js";
import { csrfToken } from "../web/http.js";
import { share } from "../web/share.js";
import { keptUnder } from "../web/storage.js";
import { guardDoubleTaps } from "../web/taps.js";
import { enhanceMenu } from "./menu.js";

const RESUBMIT_MS = 1500;
const UNSAVED = {
  waiting: gettext("That will be saved once the connection is back."),
  lost: gettext("That could not be saved, so it holds for this page only."),
};

guardDoubleTaps();
guardHeldKeys();
enhanceMenu();
showPreferences();
keepCatchingUp();
if (keptUnder("offline:").length) import("../offline/upkeep.js").catch(() => {});
addEventListener("load", () => {
  const { worker } = document.body.dataset;
  // Plain HTTP allows none. Through the cache, it costs the site no request for each page.
  if (worker) navigator.serviceWorker?.register(worker, { updateViaCache: "all" }).catch(() => {});
});

document.addEventListener("click", async (event) => {
  const { target } = event;
  if (target instanceof HTMLDialogElement && isOutside(event, target)) target.close();
  closest(target, "[data-closes]")?.closest("dialog")?.close();
  const opened = closest(target, "[data-opens]")?.dataset.opens;
  if (opened) /** @type {HTMLDialogElement} */ (one(`#${opened}`)).showModal();
  for (const menu of all("details.choice[open]")) {
    if (!menu.contains(/** @type {Node} */ (target))) menu.removeAttribute("open");
  }
  const sharer = closest(target, "[data-shares]");
  if (sharer) share(sharer);

  const toggle = closest(target, "[data-toggles]");
  if (!toggle) return;
  const [on, off] = (toggle.dataset.values ?? "").split(" ");
  const value = toggle.ariaPressed === "true" ? off : on;
  const outcome = await setPreference(toggle.dataset.toggles ?? "", value);
  if (outcome === "lost") alertOnPage(UNSAVED.lost);
});

document.addEventListener("keydown", ({ key }) => {
  for (const menu of key === "Escape" ? all("details.choice[open]") : []) {
    menu.removeAttribute("open");
    one("summary", menu).focus();
  }
});

// A group of fields that goes with another's value is shown, and sent, only with that value.
// `data-needs` may list several values, apart by spaces.
document.addEventListener("change", ({ target }) => {
  const form = /** @type {HTMLFormElement | null} */ (closest(target, "form"));
  for (const group of form ? all("[data-needs]", form) : []) {
    const [name, ...values] = (group.dataset.needs ?? "").split(/[= ]/);
    const chosen = String(new FormData(form ?? undefined).get(name));
    group.toggleAttribute("disabled", !values.includes(chosen));
  }
});

const preferences = one("#preferences");
let isByKey = false;
let hasNewLanguage = false;
for (const type of ["keydown", "pointerdown"]) {
  preferences.addEventListener(type, () => {
    isByKey = type === "keydown";
  });
}

preferences.addEventListener("change", async (event) => {
  const radio = /** @type {HTMLInputElement} */ (event.target);
  // Arrow keys choose each radio button that they pass, so those wait for the dialog to close.
  const waitsForClose = isByKey;
  const outcome = await setPreference(radio.name, radio.value);
  const isStored = outcome === "saved";
  const isLanguage = isStored && radio.name === "language";
  hasNewLanguage ||= isLanguage;
  if (isLanguage && !waitsForClose) return reloadInNewLanguage();
  const alert = one(".alert", preferences);
  alert.hidden = isStored && !isLanguage;
  alert.classList.toggle("error", outcome === "lost");
  alert.textContent = isStored
    ? gettext("The language changes when you close this window.")
    : UNSAVED[outcome];
  radio.closest("fieldset")?.append(alert);
  if (!alert.hidden) alert.scrollIntoView({ block: "nearest" });
});

preferences.addEventListener("close", reloadInNewLanguage);

async function reloadInNewLanguage() {
  await preferencesSaved();
  if (hasNewLanguage) location.reload();
}

// Back can bring a page out of the browser's memory, with the progress that it had then.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && all(".page.fresh").length) location.reload();
});

// On the window, so that it runs after any script that handles the form itself.
let submittedAt = -RESUBMIT_MS;
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.method !== "post") return;
  if (form.elements.namedItem("ends") || "inPlace" in form.dataset) {
    event.preventDefault();
    sendInPlace(form, event.submitter);
    return;
  }
  // A double click must not send it twice.
  if (event.timeStamp - submittedAt < RESUBMIT_MS) event.preventDefault();
  submittedAt = event.timeStamp;
  const token = form.elements.namedItem("csrfmiddlewaretoken");
  if (token instanceof HTMLInputElement) token.value = csrfToken() || token.value;
});

// The game takes this page's place in the history, so that Back doesn't deal another.
for (const form of /** @type {HTMLFormElement[]} */ (all("[data-submits-itself]"))) {
  sendInPlace(form, null, (url) => location.replace(url));
}

/**
 * Whether a click on a dialog was really on its backdrop.
 * @param {MouseEvent} event
 * @param {HTMLElement} dialog
 */
function isOutside({ x, y }, dialog) {
  const box = dialog.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}
