import { create, one } from "./dom.js";

/**
 * Shows bad news on any page: among a table's notices, or else above the content.
 * @param {string} message
 */
export function alertOnPage(message) {
  const notices = document.querySelector(".notices");
  const alert = create("p", notices ? "notice warning" : "alert error", message);
  alert.role = "alert";
  alert.toggleAttribute("data-passing", true);
  (notices ?? one("#main")).prepend(alert);
}
