// What every page does while offline play is on: it keeps the app current, in the visitor's
// preferences and language, and sends the games that wait.

import { all, create } from "../web/dom.js";
import { HOME, isTurnedOn, note, noted } from "./app.js";
import { sendGames, stockDeals } from "./sending.js";

const root = document.documentElement;
const isInApp = "isApp" in document.body.dataset;

if (isTurnedOn()) {
  noteLooks();
  new MutationObserver(noteLooks).observe(root, { attributes: true });
  addEventListener("online", catchUp);
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  offerInPlaceOfTheSite();
  catchUp();
}

async function catchUp() {
  await sendGames();
  const script = noted("worker");
  if (!script) return;
  // Registering takes up a download that was cut short, and updating finds a new release.
  navigator.serviceWorker
    .register(script)
    .then((registration) => (registration.installing ? null : registration.update()))
    .catch(() => {});
  await stockDeals();
}

export async function noteLooks() {
  if (!isTurnedOn()) return;
  note("looks", JSON.stringify({ ...root.dataset }));
  const language = isInApp ? wantedLanguage() : root.lang;
  // Where the app's service worker can read it.
  await (await caches.open("offline-language")).put(`${HOME}language`, new Response(language));
  if (language === root.lang) return;
  // Arrow keys choose each language that they pass, so those wait for the dialog to close.
  const [dialog] = all("#preferences[open]:has(:focus-visible)");
  if (dialog) dialog.addEventListener("close", () => location.reload());
  else location.reload();
}

/** Chooses as the site does. */
function wantedLanguage() {
  const offered = all("#preferences [name=language]").map((radio) => radio.getAttribute("value"));
  const [, first, ...others] = offered;
  const wishes = [root.dataset.language, ...navigator.languages].map((tag) => tag?.split("-")[0]);
  return wishes.find((wish) => wish && [first, ...others].includes(wish)) ?? first ?? root.lang;
}

/** In the notice that a table shows when its connection is lost. */
async function offerInPlaceOfTheSite() {
  const [notice] = isInApp ? [] : all("#offline[data-offer]");
  if (!notice || !(await caches.match(`${HOME}ready`))) return;
  const href = `${HOME}?${new URLSearchParams({ from: all("#main")[0].dataset.game ?? "/" })}`;
  notice.append(Object.assign(create("a", "button", notice.dataset.offer ?? ""), { href }));
}
