// Every form that starts a game, a race or a challenge is sent from here, so that the server's
// question or error appears beside the button, and the page stays.

import { sendWaitingMoves } from "../play/waiting.js";
import { confirmFirst } from "./confirm.js";
import { all, closest, create } from "./dom.js";
import { post } from "./http.js";

let isStarting = false;

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 * @param {(url: string) => void} [go]
 */
export async function sendInPlace(form, button, go = (url) => location.assign(url)) {
  const { asks } = form.dataset;
  if (isStarting || (asks && !(await confirmFirst(asks, button?.textContent ?? "")))) return;
  isStarting = true;
  for (const old of all(".start-error")) old.remove();
  const fields = new URLSearchParams(/** @type {Opaque} */ (new FormData(form, button)));
  // The header's token is the current one.
  fields.delete("csrfmiddlewaretoken");
  const reply = await send(
    button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "",
    fields,
  );
  if (reply?.url === location.pathname && "stays" in form.dataset) {
    // The page follows the change by itself.
  } else if (reply?.url) {
    go(reply.url);
    // Until the page has gone, and again if Back brings it out of the browser's cache.
    await new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
  } else if (reply) {
    showError(reply.error, button ?? form);
  }
  isStarting = false;
}

/**
 * Resolves to null if the player keeps the game that this one would end.
 * @param {string} url
 * @param {URLSearchParams} fields
 * @returns {Promise<{url?: string, error: string} | null>}
 */
async function send(url, fields) {
  const unreachable = { error: gettext("The site can’t be reached. Try again.") };
  // The server asks before it ends a game only if it knows of moves in it.
  if ((await sendWaitingMoves()).includes("unanswered")) return unreachable;
  const reply = await post(url, fields)
    .then((response) => response.json())
    .catch(() => unreachable);
  if (reply.code !== "unconfirmed") return reply;
  if (!(await confirmFirst(reply.error, gettext("End it and start"), reply))) return null;
  for (const id of reply.ends) fields.append("ends", id);
  return send(url, fields);
}

/**
 * @param {string} message
 * @param {HTMLElement} cause
 */
function showError(message, cause) {
  const alert = Object.assign(create("p", "alert error start-error", message), { role: "alert" });
  // A bar of tools has no room, so its errors join the notices just above it.
  const notices = closest(cause, ".tools") && document.querySelector(".notices");
  if (notices) notices.append(alert);
  else (closest(cause, ".actions, .seats") ?? cause).after(alert);
  const dialog = cause.closest("dialog");
  if (dialog && !dialog.open) dialog.showModal();
  alert.scrollIntoView({ block: "nearest" });
}
