// What a review says about one moment of a game.

import { create } from "../web/dom.js";
import { capitalise, fill } from "../web/text.js";

/** @typedef {{moves: string[], text: string, chance?: number}} Choice */

/**
 * @typedef {object} Moment
 * @property {string} kind
 * @property {number} at The move's number on the final line.
 * @property {number} version
 * @property {number} shown_at The version of the position that explains it.
 * @property {number} number As the table counts moves.
 * @property {Choice} [played]
 * @property {Choice} [better]
 * @property {string} [saving] What would have won, with every card known.
 * @property {Frame[]} [line] In place of the move: a shorter win, or the way to a missed gain.
 * @property {string} [name] In place of its kind's.
 * @property {string} [task] What to find in its lesson, if that is more than one move.
 * @property {boolean} [only_waits] Whether the better move only puts the choice off.
 * @property {boolean} [ends_game] Of an overlooked move: whether the player then gave up.
 * @property {string} [reason]
 * @property {string} [aside]
 * @property {string} [piece] The one that the reason names.
 * @property {string | null} [tip]
 * @property {number} [chance]
 * @property {number} [chance_before]
 */

/** @type {Record<string, string>} */
export const KINDS = {
  blunder: gettext("Blunder"),
  mistake: gettext("Mistake"),
  missed: gettext("Mistake"),
  overlooked: gettext("Overlooked move"),
  detour: gettext("Detour"),
  losing: gettext("The losing move"),
  unlucky: gettext("Bad luck"),
  deal: gettext("Lost from the start"),
  good_turn: gettext("A lucky turn"),
  bad_turn: gettext("An unlucky turn"),
};

const PERCENT = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });

/** @param {number} chance */
export function percent(chance) {
  return PERCENT.format(chance);
}

/** @param {Moment} moment */
export function titleOf({ kind, number, name = KINDS[kind] }) {
  if (!number) return name;
  return fill(gettext("Move %(number)s · %(kind)s"), { number, kind: name });
}

/**
 * Lets a peg board rewrite the holes that an element names, in the notation that the player prefers.
 * @param {HTMLElement} element
 * @param {boolean} [doesSo] False for a sentence whose numbers are counts.
 */
export function namingHoles(element, doesSo = true) {
  element.toggleAttribute("data-names-holes", doesSo);
  return element;
}

/**
 * @param {"played" | "better"} kind
 * @param {Choice} choice
 */
export function choiceLine(kind, { text, chance }) {
  const label = kind === "played" ? pgettext("move", "Played") : gettext("Better");
  const figure = chance === undefined ? "" : percent(chance);
  const words = namingHoles(create("span", "", capitalise(text)));
  return create("p", `choice ${kind}`, create("b", "", label), words, create("b", "", figure));
}

/** @param {Moment} moment */
export function explanation(moment) {
  const { played, better, saving, reason, tip, chance, chance_before: before } = moment;
  const parts = [];
  if (played) parts.push(choiceLine("played", played));
  if (better) parts.push(choiceLine("better", better));
  if (reason) parts.push(namingHoles(create("p", "", reason), !!moment.piece));
  if (moment.aside) parts.push(create("p", "muted", moment.aside));
  if (before !== undefined && chance !== undefined) {
    const template = gettext("The chance went from %(before)s to %(after)s.");
    parts.push(
      create("p", "", fill(template, { before: percent(before), after: percent(chance) })),
    );
  }
  if (saving) {
    const template =
      moment.kind === "unlucky"
        ? gettext("Someone who could see every card would have won this way: %(move)s.")
        : gettext("This would have kept the win: %(move)s.");
    parts.push(namingHoles(create("p", "", fill(template, { move: saving }))));
  }
  if (tip) parts.push(create("p", "tip", create("b", "", gettext("Next time:")), " ", tip));
  return parts;
}
