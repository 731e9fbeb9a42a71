// The table of any game but a race's.

import "../table/game.js";
import { all, one } from "../lib/dom.js";
import { offerWatchLink } from "../table/watch_link.js";

const path = one("#main").dataset.game ?? "";

// The home page shows whichever game is current, so Back and a reload must come to this one.
if (location.pathname !== path) history.replaceState(null, "", path);
for (const dialog of all("#watch-link")) offerWatchLink(dialog);
