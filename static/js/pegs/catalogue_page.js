// The catalogue: its filters and folds, and the boards on which a player picks the peg to take off.

import { all, closest, one, setText } from "../web/dom.js";
import { fill } from "../web/text.js";
import { fetchColours } from "./colours.js";
import { roveWithArrows } from "./holes.js";
import { onNotation, written } from "./notation.js";

/** @type {HTMLInputElement} */
const diagonals = one("#diagonal");
/** @type {HTMLSelectElement[]} */
const filters = all("#filters select");

for (const select of filters) {
  select.value = new URLSearchParams(location.search).get(select.name) ?? "";
  if (select.selectedIndex < 0) select.value = "";
  select.addEventListener("change", () => {
    // The classics above come and go too, and the filters must stay under the pointer.
    const { top } = select.getBoundingClientRect();
    filter();
    scrollBy({ top: select.getBoundingClientRect().top - top, behavior: "instant" });
  });
}
filter();

for (const button of all(".unfold")) {
  button.addEventListener("click", () => {
    const isFolded = one(".puzzles", button.parentElement ?? document).classList.toggle("folded");
    button.ariaExpanded = String(!isFolded);
    if (isFolded) button.scrollIntoView({ block: "nearest" });
  });
}

for (const picker of all(".picker")) {
  roveWithArrows(one(".board", picker));
  picker.addEventListener("click", (event) => {
    const chosen = closest(event.target, ".hole");
    if (!chosen) return;
    for (const button of all(".hole", picker)) {
      button.toggleAttribute("data-peg", button !== chosen);
      button.ariaPressed = String(button === chosen);
    }
    describe(picker);
  });
  diagonals.addEventListener("change", () => describe(picker));
  onNotation(() => describe(picker));
  describe(picker);
}

function filter() {
  const chosen = filters.filter(({ value }) => value);
  for (const item of all(".puzzles li")) {
    item.hidden = chosen.some(({ name, value }) => item.dataset[name] !== value);
  }
  for (const family of all(".family")) {
    family.hidden = !family.querySelector("li:not([hidden])");
    family.classList.toggle("filtered", chosen.length > 0);
  }
  const count = all(".puzzles li:not([hidden])").length;
  const template = ngettext("%(count)s puzzle", "%(count)s puzzles", count);
  setText(one("#matches"), chosen.length ? fill(template, { count }) : "");
  const query = String(new URLSearchParams(chosen.map(({ name, value }) => [name, value])));
  history.replaceState(null, "", `${location.pathname}${query && `?${query}`}${location.hash}`);
}

/** @param {HTMLElement} picker */
async function describe(picker) {
  for (const button of all(".hole", picker)) {
    const hole = written(button.dataset.hole ?? "");
    button.ariaLabel = fill(gettext("Take off %(hole)s"), { hole });
  }
  const [chosen] = all("[aria-pressed=true]", picker);
  if (!chosen) return;
  const { hole = "" } = chosen.dataset;
  const isHopeless = () =>
    chosen.matches("[data-hopeless][aria-pressed=true]") && !diagonals.checked;
  let template = gettext("With %(hole)s empty, this can be solved.");
  if (isHopeless()) template = gettext("With %(hole)s empty, this can’t be solved.");
  if (diagonals.checked)
    template = gettext("With %(hole)s empty and diagonals, this can be solved.");
  setText(one("[role=status]", picker), fill(template, { hole: written(hole) }));
  one("[name=vacate]", picker).setAttribute("value", hole);
  const play = one("[data-play]", picker);
  play.textContent = isHopeless() ? gettext("Play it anyway") : gettext("Play");
  play.classList.toggle("primary", !isHopeless());
  play.setAttribute("value", diagonals.checked ? "1" : "0");
  one("[data-with-diagonals]", picker).hidden = diagonals.checked;
  one(".actions", picker).hidden = false;

  const proof = one("[data-proof]", picker);
  if (!isHopeless()) return proof.replaceChildren();
  const board = one("[name=board]", picker).getAttribute("value") ?? "";
  const problem = new URLSearchParams({ board, vacate: hole });
  const html = await fetchColours(picker.dataset.colours ?? "", problem);
  if (isHopeless()) proof.innerHTML = html;
}
