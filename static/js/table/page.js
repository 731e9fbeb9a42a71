// The table of any game but a race's.

import "./game.js";
import { setPreference } from "../preferences/preferences.js";
import { offerWatchLink } from "../watching/link.js";
import { all, one } from "../web/dom.js";

const path = one("#main").dataset.game ?? "";

// The home page shows whichever game is current, so Back and a reload must come to this one.
if (location.pathname !== path) history.replaceState(null, "", path);
for (const dialog of all("#watch-link")) offerWatchLink(dialog);
for (const offer of all("[data-offers]")) {
  const decline = () => setPreference(offer.dataset.offers ?? "", "declined");
  one("[data-dismisses]", offer).addEventListener("click", decline);
}
