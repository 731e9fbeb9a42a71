// Taps, drags and keys, for any board. They all end in the same intent.

import { preference } from "../preferences/preferences.js";
import { announce } from "../web/announce.js";
import { closest, isShortcut } from "../web/dom.js";
import { fill } from "../web/text.js";
import { watchDrags } from "./drag.js";

/**
 * What a board says about its own elements. A control is one of its buttons, and an area is
 * somewhere that a piece can be put.
 * @typedef {object} Surface
 * @property {HTMLElement} root
 * @property {(control: HTMLElement) => string | null} pieceOf
 * @property {(piece: string) => string} nameOf
 * @property {(piece: string) => HTMLElement[]} carried What moves when the piece is picked up.
 * @property {() => HTMLElement[]} areas
 * @property {(area: HTMLElement) => string} areaName
 * @property {(piece: string, area: HTMLElement, isDrag: boolean) => string | null} moveTo The
 *   move that putting the piece there would be, legal or not.
 * @property {(piece: string, isDrag: boolean) => HTMLElement[]} targets The areas that take it.
 * @property {(area: HTMLElement) => HTMLElement} markerOf What lights up for an area.
 * @property {(move: string) => boolean} mayBeLegal
 * @property {(control: HTMLElement, picks: boolean) => Intent | null} tap What a tap plays; null
 *   if it picks the piece up instead.
 * @property {(control: HTMLElement, key: string) => HTMLElement | undefined} neighbour
 */

export class Controls {
  /** @type {{piece: string, isDrag: boolean} | null} */
  #held = null;
  /** @type {HTMLElement[]} */
  #marked = [];
  #surface;
  #input;

  /**
   * @param {Surface} surface
   * @param {BoardInput} input
   */
  constructor(surface, input) {
    this.#surface = surface;
    this.#input = input;
    surface.root.classList.add("playable");
    watchDrags(surface, {
      start: (piece) => this.#hold(piece, true),
      end: (move) => (move ? this.#play({ action: move }) : this.#release()),
    });
    surface.root.addEventListener("click", (event) => this.#activate(event.target, !event.detail));
    document.addEventListener("keydown", (event) => this.#key(event));
  }

  /** Marks what is held and where it can go. The board calls this after each change. */
  refresh() {
    for (const element of this.#marked) element.classList.remove("held", "lit");
    const held = this.#held;
    const carried = held ? this.#surface.carried(held.piece) : [];
    if (!carried.length) this.#held = null;
    const targets = held && carried.length ? this.#surface.targets(held.piece, held.isDrag) : [];
    for (const element of carried) element.classList.add("held");
    const markers = targets.map(this.#surface.markerOf);
    for (const element of markers) element.classList.add("lit");
    this.#marked = [...carried, ...markers];
    return targets;
  }

  /**
   * @param {EventTarget | null} target
   * @param {boolean} isKeyboard
   * @param {boolean} [picks]
   */
  #activate(target, isKeyboard, picks = preference("tap") === "picks") {
    const surface = this.#surface;
    const control = closest(target, "button");
    const piece = control && surface.pieceOf(control);
    const held = this.#held?.piece;
    if (held) {
      const area = surface.areas().find((each) => each.contains(/** @type {Node} */ (target)));
      const move = area && surface.moveTo(held, area, false);
      // A tap on another piece changes the choice; any other miss gets the server's reason.
      if (move && (surface.mayBeLegal(move) || !piece || isKeyboard)) {
        return this.#play({ action: move });
      }
      if (!control || piece === held) return this.#putBack();
      this.#release();
    }
    const intent = control && surface.tap(control, picks);
    if (intent) return this.#play(intent);
    if (piece) this.#hold(piece, false);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (!isShortcut(event)) return;
    const { root } = this.#surface;
    const control = root.contains(document.activeElement) && closest(event.target, "button");
    if (event.key === "Escape" && this.#held) {
      this.#putBack();
    } else if (event.key.toLowerCase() === "p" && control) {
      this.#activate(control, true, true);
    } else if (event.key.startsWith("Arrow") && control) {
      this.#surface.neighbour(control, event.key)?.focus();
    } else if (event.key.startsWith("Arrow") && event.target === document.body) {
      /** @type {HTMLElement | null} */ (root.querySelector('[tabindex="0"]'))?.focus();
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * @param {string} piece
   * @param {boolean} isDrag
   */
  #hold(piece, isDrag) {
    this.#held = { piece, isDrag };
    const names = this.refresh().map(this.#surface.areaName).join(", ");
    const template = names
      ? gettext("Picked up %(piece)s. Places: %(spots)s.")
      : gettext("Picked up %(piece)s, which has no move.");
    if (!isDrag) announce(fill(template, { piece: this.#surface.nameOf(piece), spots: names }));
  }

  #release() {
    this.#held = null;
    this.refresh();
  }

  #putBack() {
    this.#release();
    announce(gettext("Put back."));
  }

  /** @param {Intent} intent */
  #play(intent) {
    // The marks come off after the board has measured itself, which saves it a restyle.
    this.#held = null;
    this.#input.play(intent);
    this.refresh();
  }
}
