// The switch that lets friends watch this game.

import { one } from "../web/dom.js";
import { post } from "../web/http.js";

/** @param {HTMLElement} dialog */
export function offerWatchLink(dialog) {
  /** @type {HTMLInputElement} */
  const toggle = one("[role=switch]", dialog);
  const alert = one(".alert", dialog);
  toggle.addEventListener("change", async () => {
    const fields = new URLSearchParams({ link: toggle.checked ? "on" : "off" });
    const reply = await post(dialog.dataset.url ?? "", fields)
      .then((response) => response.json())
      .catch(() => ({ error: gettext("The site can’t be reached. Try again.") }));
    Object.assign(alert, { hidden: !reply.error, textContent: reply.error ?? "" });
    toggle.checked = reply.error ? !toggle.checked : !!reply.url;
    if (reply.error) return;
    one(".link", dialog).hidden = !reply.url;
    one(".link input", dialog).setAttribute("value", new URL(reply.url ?? "", location.href).href);
    one("[data-shares]", dialog).dataset.shares = reply.url ?? "";
  });
}
