// The solver page of every card game: a deal is pasted, uploaded or picked, then read and solved.

/** @import { Deal, Layout } from "../deals/picker.js" */

import { loadBoard } from "../board/load.js";
import { offer } from "../deals/copy.js";
import { Picker } from "../deals/picker.js";
import { runJob } from "../review/jobs.js";
import { copiesLink } from "../review/share.js";
import { Viewer } from "../review/viewer.js";
import { all, embedded, one } from "../web/dom.js";
import { post } from "../web/http.js";
import { fill } from "../web/text.js";

/**
 * @typedef {object} Reading What the server made of a text.
 * @property {string} [error] With this, only `count` is there too.
 * @property {number} [count]
 * @property {string} format
 * @property {string[]} remarks
 * @property {Deal} setup
 * @property {Record<string, string>} fields
 * @property {Record<string, string>} written
 * @property {string} text The deal in the format that a person would type.
 * @property {Frame} frame
 */

/** @type {Record<string, string>} */
const VERDICTS = {
  solvable: gettext("It can be won"),
  impossible: gettext("It can’t be won"),
  unknown: gettext("Undecided"),
};

/** @type {HTMLFormElement} */
const form = one("#bring");
/** @type {HTMLTextAreaElement} */
const text = one("#cards");
/** @type {HTMLSelectElement} */
const number = one("#number");
/** @type {HTMLInputElement} */
const file = one("#file");
/** @type {HTMLInputElement} */
const showsHidden = one("#show-hidden");
/** @type {Record<string, Layout>} By variant. */
const layouts = embedded("layouts");
const choice = (/** @type {string} */ name) =>
  /** @type {RadioNodeList} */ (form.elements.namedItem(name));
const isPicking = () => choice("way").value === "picker";
const chosenVariant = () => /** @type {HTMLInputElement} */ (one("[name=variant]:checked", form));
const isTooLarge = (/** @type {Blob} */ blob) => blob.size > Number(form.dataset.mostBytes);

const viewer = new Viewer(await loadBoard(), one("#answer"));
const picker = new Picker(layouts[chosenVariant().value], forget);
let work = new AbortController();
/** @type {Reading | null} The deal last read. It stands until the text or the picker changes. */
let known = null;

form.addEventListener("submit", (event) => {
  event.preventDefault();
  read();
});
text.addEventListener("input", (event) => {
  edited();
  const isPasted = /** @type {InputEvent} */ (event).inputType === "insertFromPaste";
  if (isPasted) read();
});
number.addEventListener("change", () => {
  forget();
  read(false);
});
for (const radio of all("[name=variant]", form)) {
  radio.addEventListener("change", () => {
    if (picker.use(layouts[chosenVariant().value])) forget();
    else if (known) read(false);
  });
}
for (const example of all("#example")) {
  example.addEventListener("click", () => enter(example.dataset.text ?? ""));
}
one("#choose-file").addEventListener("click", () => file.click());
file.addEventListener("change", () => {
  const [chosen] = file.files ?? [];
  if (chosen) upload(chosen);
  // Or choosing the same file again, once it is mended, would not be a change.
  file.value = "";
});
showsHidden.addEventListener("change", () => {
  viewer.showsSecrets = showsHidden.checked;
  viewer.redraw();
});
one("#cancel").addEventListener("click", () => {
  work.abort();
  say(gettext("Cancelled"), "");
  one("#answer").focus({ preventScroll: true });
});
copiesLink(one("#copy-link"), link);

viewer.showsSecrets = showsHidden.checked;
/** @type {Reading | null} */
const shared = embedded("reading");
if (shared) take(shared, true);

/** @param {File} chosen */
function upload(chosen) {
  if (isTooLarge(chosen)) return refuse(form.dataset.tooLarge ?? "");
  // Unlike `text()`, this follows a byte-order mark, and so reads UTF-16.
  const reader = new FileReader();
  reader.onload = () => enter(String(reader.result));
  reader.onerror = () => refuse(gettext("That file could not be opened."));
  reader.readAsText(chosen);
}

/** @param {string} deal */
function enter(deal) {
  text.value = deal;
  edited();
  read();
}

function edited() {
  listDeals(0);
  forget();
}

function forget() {
  known = null;
  dropAnswer();
}

function dropAnswer() {
  work.abort();
  work = new AbortController();
  viewer.playback.pause();
  one("#answer").hidden = one("#deal-error").hidden = true;
  for (const old of all(".start-error, .to-copy")) old.remove();
}

/** @param {string} message */
function refuse(message) {
  dropAnswer();
  Object.assign(one("#deal-error"), { textContent: message, hidden: false });
  one("#deal-error").scrollIntoView({ block: "nearest" });
}

/** @param {boolean} [goesToAnswer] Not while the visitor is going through a control's choices. */
async function read(goesToAnswer = true) {
  dropAnswer();
  const { signal } = work;
  const isPicked = isPicking() && (!known || picker.left.length > 0);
  const before = isPicked ? null : known;
  if (isPicked && picker.left.length) {
    const message = gettext("Place every card first. Cards left: %(count)s.");
    return refuse(fill(message, { count: picker.left.length }));
  }
  const cards = before?.fields.cards ?? (isPicked ? JSON.stringify(picker.deal) : text.value);
  if (isTooLarge(new Blob([cards]))) return refuse(form.dataset.tooLarge ?? "");
  // Not URL-encoded, which would make JSON half as large again.
  const fields = new FormData(form);
  fields.set("cards", cards.replaceAll("\0", "\ufffd"));
  if (before) fields.set("moves", before.fields.moves ?? "");
  else if (!isPicked) fields.set("number", number.value);
  /** @type {Reading} */
  const reading = await post("read/", fields, signal)
    .then((response) =>
      response.status === 413 ? { error: form.dataset.tooLarge } : response.json(),
    )
    .catch(() => ({ error: gettext("The site can’t be reached. Try again.") }));
  if (signal.aborted) return;
  if (isPicked && !reading.error) {
    text.value = reading.text;
    reading.format = "";
  }
  const kept = before && { format: before.format, remarks: before.remarks, count: undefined };
  take({ ...reading, ...kept }, goesToAnswer);
}

/**
 * @param {Reading} reading
 * @param {boolean} goesToAnswer
 */
function take(reading, goesToAnswer) {
  if (reading.count !== undefined) listDeals(reading.count);
  if (reading.error) return refuse(reading.error);
  known = reading;
  const { fields, format, remarks } = reading;
  Object.assign(one(`[name=variant][value="${fields.variant}"]`, form), { checked: true });
  for (const name of ["cards", "variant", "moves"]) {
    one(`#practise [name=${name}]`).setAttribute("value", fields[name] ?? "");
  }
  picker.use(layouts[fields.variant]);
  picker.load(reading.setup);
  offer(reading.written);
  history.replaceState(null, "", link());
  const variant = chosenVariant().closest("label")?.textContent?.trim();
  const readAs = format ? [fill(gettext("Read as: %(format)s"), { format })] : [];
  one("#read-as").textContent = [...readAs, variant].join(" · ");
  Object.assign(one("#remarks"), { textContent: remarks.join(" "), hidden: !remarks.length });
  one("#answer").hidden = false;
  show([reading.frame]);
  solve(reading);
  if (!goesToAnswer) return one("#verdict").scrollIntoView({ block: "nearest" });
  one("#answer").focus({ preventScroll: true });
  one("#answer").scrollIntoView({ block: "start" });
}

/** @param {number} count */
function listDeals(count) {
  number.hidden = count < 2;
  if (count === number.length) return;
  const label = gettext("Deal %(number)s of %(count)s");
  const options = Array.from({ length: count }, (_, index) => {
    return new Option(fill(label, { number: index + 1, count }), String(index + 1));
  });
  number.replaceChildren(...options);
}

function link() {
  return `${location.pathname}?${new URLSearchParams(known?.fields)}`;
}

/** @param {Frame[]} frames */
function show(frames) {
  one("#answer").toggleAttribute("data-has-line", frames.length > 1);
  viewer.load(frames, 0);
}

/**
 * @param {string} verdict
 * @param {string} reason
 */
function say(verdict, reason, isSearching = false) {
  one("#verdict").textContent = verdict;
  one("#reason").textContent = reason;
  one("#searching").hidden = !isSearching;
}

/** @param {Reading} reading */
async function solve({ fields, frame }) {
  const { signal } = work;
  const bar = one("#search-progress");
  const waiting = (/** @type {string} */ message) => say(gettext("Searching…"), message, true);
  waiting("");
  bar.removeAttribute("value");
  try {
    const { verdict, reason, start, frames, written } = await runJob(
      "run/",
      new URLSearchParams(fields),
      { waiting, progress: ({ done }) => bar.setAttribute("value", String(done)) },
      signal,
    );
    say(VERDICTS[verdict], reason);
    show([start ?? frame, ...frames]);
    if (written) offer(written);
  } catch (error) {
    if (!signal.aborted) say(VERDICTS.unknown, /** @type {Error} */ (error).message);
  }
}
