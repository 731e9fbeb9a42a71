// The event that this page is about. Its messages have all that a race's track needs.

import { followRace } from "../races/follow.js";
import { embedded } from "../web/dom.js";

/** @type {EventMessage} What the server drew this page from. */
export const drawn = embedded("race");

/** @param {EventMessage} event */
function stageOf({ title, status, round, you, may_start }) {
  return JSON.stringify([title, status === "counting" ? "running" : status, round, you, may_start]);
}

/**
 * Whether this page is out of date. A message may have been read before the page was.
 * @param {EventMessage} event
 */
export function hasMovedOn(event) {
  return event.read_at > drawn.read_at && stageOf(event) !== stageOf(drawn);
}

/**
 * @param {(event: EventMessage, before: EventMessage) => void} changed
 * @param {{table?: (tables: EventTables) => void, query?: string}} [more]
 */
export function followEvent(changed, more) {
  followRace(/** @type {Opaque} */ (changed), /** @type {Opaque} */ (more));
}
