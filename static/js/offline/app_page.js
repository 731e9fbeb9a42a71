// What every page of the downloaded app does: it starts games here, and says what needs the site.

import { alertOnPage } from "../web/alert.js";
import { all, closest, create } from "../web/dom.js";
import { sendInPlace } from "../web/forms.js";
import { aboutApp, HOME, isSiteInReach, isTurnedOn, note, said } from "./app.js";

/** Fields that change the deal in a way that only the site can. */
const FOR_THE_SITE = ["diagonal", "vacate", "start"];

/** A table replaces this, since it can deal before it leaves. */
export const starter = {
  /** @type {(variant: string, isWinnable: boolean) => void} */
  start(variant, isWinnable) {
    location.assign(`${HOME}${variant}/?deal=${isWinnable ? "winnable" : "random"}`);
  },
};

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const fields = new FormData(form, event.submitter);
  if (form.getAttribute("action") !== "/games/") return;
  event.preventDefault();
  const { variants } = await aboutApp();
  const variant = !FOR_THE_SITE.some((name) => fields.get(name)) && chosenBy(fields, variants);
  // If the site can't be reached, the form says so.
  if (!variant) return sendInPlace(form, event.submitter);
  const isWinnable = fields.get("deal") === "winnable";
  if (variants[variant].isStocked) note(`deal:${variants[variant].kind}`, String(isWinnable));
  if (variants[variant].setup || fields.get("resume")) location.assign(`${HOME}${variant}/`);
  else starter.start(variant, isWinnable);
});

document.addEventListener("click", async (event) => {
  const link = closest(event.target, `a[href^="/"]:not([href^="${HOME}"])`);
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (await isSiteInReach()) return location.assign(link.getAttribute("href") ?? "");
  for (const old of all(".needs-site")) old.remove();
  if (closest(link, ".tools")) return alertOnPage(said("needsSite"));
  const alert = create("p", "alert error needs-site", said("needsSite"));
  (closest(link, ".actions, .in-progress, .alert, p") ?? link).after(alert);
  Object.assign(alert, { role: "alert" }).scrollIntoView({ block: "nearest" });
});

// Another tab has turned offline play off.
addEventListener("storage", () => isTurnedOn() || location.replace("/"));

/**
 * The variant that the fields name, or the first with every option that they give.
 * @param {FormData} fields
 * @param {AboutApp["variants"]} variants
 */
function chosenBy(fields, variants) {
  const named = String(fields.get("variant"));
  if (named in variants) return named;
  const fits = (/** @type {OfflineVariant} */ { kind, options }) => {
    const given = Object.keys(options).filter((name) => fields.has(name));
    const agrees = given.every((name) => fields.get(name) === options[name]);
    return kind === fields.get("kind") && given.length > 0 && agrees;
  };
  return Object.keys(variants).find((id) => fits(variants[id]));
}
