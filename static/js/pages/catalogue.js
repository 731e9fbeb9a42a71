// The boards on which a player picks the peg to take off.

import { all, closest, one } from "../lib/dom.js";
import { fill } from "../lib/text.js";
import { roveWithArrows } from "../pegs/holes.js";

for (const picker of all(".picker")) {
  roveWithArrows(one(".board", picker));
  picker.addEventListener("click", (event) => {
    const chosen = closest(event.target, ".hole");
    if (!chosen) return;
    for (const button of all(".hole", picker)) {
      button.toggleAttribute("data-peg", button !== chosen);
      button.ariaPressed = String(button === chosen);
    }
    const { hole = "", reason = "" } = chosen.dataset;
    const template = reason
      ? gettext("With %(hole)s empty, this can’t be solved. %(reason)s")
      : gettext("With %(hole)s empty, this can be solved.");
    one("[role=status]", picker).textContent = fill(template, { hole, reason });
    one("[name=vacate]", picker).setAttribute("value", hole);
    const play = one("[data-play]", picker);
    play.textContent = reason ? gettext("Play it anyway") : gettext("Play");
    play.classList.toggle("primary", !reason);
    one(".actions", picker).hidden = false;
  });
}
