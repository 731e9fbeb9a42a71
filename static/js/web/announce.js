import { create, one } from "./dom.js";

const KEPT = 100;

/**
 * Has a screen reader say this after whatever it is saying. Each message is a new line of a log,
 * so that quick or repeated ones are all read.
 * @param {string} message
 */
export function announce(message) {
  const log = one("#announcements");
  log.append(create("p", "", message));
  if (log.childElementCount > KEPT) log.firstElementChild?.remove();
}
