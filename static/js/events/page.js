// An event's page and its projector's. The server draws each stage, and sends the tables in it.

import { Track } from "../races/track.js";
import { all, closest, one } from "../web/dom.js";
import { drawn, followEvent, hasMovedOn } from "./follow.js";

const isScreen = "screen" in one("#main").dataset;
const track = all("#track").length ? new Track() : null;
const [tables] = all("#tables");
let isReloading = false;

followEvent(
  (event, before) => {
    if (!hasMovedOn(event)) return track?.show(event, before);
    // Typing is not cut short, unless the typist's own round is starting.
    const isTyping = closest(document.activeElement, "#nickname, dialog[open]");
    if (isReloading || (isTyping && !(event.you && event.status === "counting"))) return;
    isReloading = true;
    location.reload();
  },
  { table: showTables, query: isScreen ? "screen=1" : "" },
);
markOwnRows();

/** @param {EventTables} message */
function showTables({ html, read_at }) {
  if (!tables || read_at < drawn.read_at) return;
  const before = all("a, button, [tabindex]", tables);
  const focused = before.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  tables.innerHTML = html;
  all("a, button, [tabindex]", tables)[focused]?.focus({ preventScroll: true });
  markOwnRows();
}

function markOwnRows() {
  for (const row of all(`[data-entrant="${drawn.you}"]`)) row.classList.add("own");
}

tables?.addEventListener("click", ({ target }) => {
  const { edits, name } = closest(target, "[data-edits]")?.dataset ?? {};
  if (!edits) return;
  /** @type {HTMLDialogElement} */
  const dialog = one("#entrant");
  for (const field of all("[name=number]", dialog)) field.setAttribute("value", edits);
  Object.assign(one("#new-name"), { value: name });
  for (const old of all(".start-error", dialog)) old.remove();
  dialog.showModal();
});

// A phone or a projector that slept would miss the start of a live round.
if (isScreen || (drawn.you && drawn.pace === "live" && drawn.status !== "over")) {
  const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
}
