// The dialog that writes a deal out in each format.

import { one } from "../web/dom.js";
import { copy } from "../web/share.js";

/** @type {HTMLSelectElement} */
const format = one("#copy-format");
/** @type {HTMLTextAreaElement} */
const text = one("#copy-text");

function show() {
  text.value = format.selectedOptions[0].dataset.text ?? "";
}

/** @param {Record<string, string>} written The deal, by format. */
export function offer(written) {
  for (const option of format.options) option.dataset.text = written[option.value];
  show();
}

format.addEventListener("change", show);
one("#copy-now").addEventListener("click", () => copy(one("#copy-now"), text.value));
show();
