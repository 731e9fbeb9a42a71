// The menu opens and closes by itself, as popovers. This adds the games in progress, and manners.

import { all, closest, one } from "../web/dom.js";

const OPEN = ".site-header :popover-open";

export function enhanceMenu() {
  // Asked for at each opening, as the game on this very page moves on.
  for (const menu of all("#site-menu, #games-menu")) {
    menu.addEventListener("beforetoggle", ({ newState }) => newState === "open" && showLatest());
  }

  // The tap that closes the menu must not also play the card under it.
  let isClosing = false;
  for (const type of ["pointerdown", "click"]) {
    const swallow = (/** @type {Event} */ event) => {
      if (type === "pointerdown") isClosing = isBehindMenu(event.target);
      if (!isClosing) return;
      event.stopPropagation();
      event.preventDefault();
    };
    addEventListener(type, swallow, { capture: true });
  }
  addEventListener("keydown", () => {
    isClosing = false;
  });

  addEventListener("focusin", ({ target }) => {
    if (!closest(target, `${OPEN}, [popovertarget]`)) closeMenus();
  });
  addEventListener("pagehide", closeMenus);
}

/** @param {EventTarget | null} target */
function isBehindMenu(target) {
  return all(OPEN).length > 0 && !closest(target, ".site-header");
}

function closeMenus() {
  for (const menu of all(OPEN)) menu.hidePopover();
}

/** With no connection, the menu stays as it was. */
async function showLatest() {
  const menu = one("#games-menu");
  const headers = { Accept: "application/json" };
  const response = await fetch(menu.dataset.latest ?? "", { headers }).catch(() => null);
  if (!response?.ok) return;
  /** @type {Record<string, {url: string, text: string} | undefined>} */
  const latest = await response.json();
  for (const tile of all("[data-kind]", menu)) {
    const game = latest[tile.dataset.kind ?? ""];
    const link = one(".resume", tile);
    link.hidden = !game;
    link.setAttribute("href", game?.url ?? "");
    one("span", link).textContent = game?.text ?? "";
  }
}
