// The peg board. It draws what it is given and reports input; it never touches the socket.

/** @import { Surface } from "../board/controls.js" */

import { throwConfetti } from "../board/confetti.js";
import { Controls } from "../board/controls.js";
import { bodyOf, GLIDE_MS, glide, paced, shake } from "../board/motion.js";
import { all } from "../web/dom.js";
import { fill } from "../web/text.js";
import { counts } from "./counts.js";
import { between, holeAt, neighbour, pegsOn, placePegs } from "./holes.js";
import { onNotation, written } from "./notation.js";
import { connectSidePanel } from "./side.js";

/**
 * @param {HTMLElement} root
 * @param {BoardInput} [input]
 * @returns {BoardWidget}
 */
export function createBoard(root, input) {
  /** @type {ShowOptions} */
  let known = {};
  const surface = createSurface(root, () => known);
  const controls = input && new Controls(surface, input);
  const showSide = input && root.closest(".peg-table") ? connectSidePanel(input) : null;
  onNotation(() => placePegs(root, pegsOn(root)));

  return {
    material: "marbles",
    keys: {},
    waysOut: ["undo", "restart", "review"],
    stuckNotice: gettext("No jump is left."),
    name: written,
    reword: written,
    onRenaming: onNotation,
    counts,
    deal() {},
    nudge: (hole) => surface.carried(hole).forEach(shake),
    pieceOf: (move) => move.split("/")[0],
    find: (hole) => all(`[data-hole="${hole}"]`, root),
    celebrate: () => throwConfetti(root.closest(".felt") ?? root),

    show(picture, options = {}) {
      known = options;
      const { pegs, target } = picture.view;
      const { marks } = picture;
      const before = pegsOn(root);
      animateChange(root, before, pegs);
      placePegs(root, pegs);
      for (const button of all(".hole", root)) {
        const hole = button.dataset.hole ?? "";
        const isAside = !!marks && !marks.area.includes(hole);
        button.toggleAttribute("data-target", !isAside && !!target?.includes(hole));
        button.classList.toggle("aside", isAside);
        button.classList.toggle("gold", !!marks?.gold.includes(hole));
        button.tabIndex = options.legal?.some((move) => move.split("/").includes(hole)) ? 0 : -1;
      }
      controls?.refresh();
      showSide?.(picture);
      return paced(GLIDE_MS);
    },

    predict(picture, confirmed, move) {
      const [from, to] = move.split("/");
      const emptied = [from, between(from, to)];
      /** @type {string[]} */
      const pegs = picture.view.pegs;
      const isUntouched = emptied.every((hole) => pegs.includes(hole)) && !pegs.includes(to);
      if (!confirmed.legal.includes(move) || !isUntouched) return null;
      const after = [...pegs.filter((hole) => !emptied.includes(hole)), to];
      return { ...picture, view: { ...picture.view, pegs: after } };
    },

    hint(move) {
      const [from, to] = move?.split("/") ?? [];
      for (const button of all(".hole", root)) {
        button.classList.toggle("hinted", button.dataset.hole === from);
        button.classList.toggle("hint-target", button.dataset.hole === to);
      }
    },

    describe(move, _before, after) {
      const [from, to] = move.match(/\d\d/g) ?? ["", ""];
      const template = gettext("%(from)s to %(to)s, taking %(taken)s. Pegs left: %(count)s.");
      const [origin, landing, taken] = [from, to, between(from, to)].map(written);
      return fill(template, { from: origin, to: landing, taken, count: after.view.pegs.length });
    },

    read({ view }) {
      const empty = all(".hole:not([data-peg])", root).map((button) => button.dataset.hole);
      return fill(gettext("Pegs: %(pegs)s. Empty holes: %(holes)s."), {
        pegs: written(view.pegs.join(", ")),
        holes: written(empty.sort().join(", ")),
      });
    },
  };
}

/**
 * @param {HTMLElement} root
 * @param {() => ShowOptions} known
 * @returns {Surface}
 */
function createSurface(root, known) {
  const areas = all(".hole", root);
  const isLegal = (/** @type {string} */ move) => !!known().legal?.includes(move);
  /** @type {Surface["pieceOf"]} */
  const pieceOf = (hole) => ("peg" in hole.dataset ? (hole.dataset.hole ?? null) : null);
  return {
    root,
    pieceOf,
    nameOf: (hole) => fill(gettext("the peg in %(hole)s"), { hole: written(hole) }),
    carried: (hole) => areas.filter((area) => pieceOf(area) === hole),
    areas: () => areas,
    areaName: (area) => written(area.dataset.hole ?? ""),
    moveTo: (hole, area) => (pieceOf(area) ? null : `${hole}/${area.dataset.hole}`),
    targets: (hole) => areas.filter((area) => isLegal(`${hole}/${area.dataset.hole}`)),
    mayBeLegal: (move) => isLegal(move) || !!known().unsure,
    markerOf: (area) => area,
    tap: () => null,
    neighbour: (hole, key) => neighbour(root, hole, key),
  };
}

/**
 * A jump, forwards or backwards, slides its peg; any other peg that comes or goes fades.
 * @param {HTMLElement} root
 * @param {string[]} before
 * @param {string[]} after
 */
function animateChange(root, before, after) {
  const changed = [
    ...before.filter((hole) => !after.includes(hole)),
    ...after.filter((hole) => !before.includes(hole)),
  ];
  const [from, to] = [changed.slice(0, -1), changed.slice(1)];
  const jump = from
    .flatMap((start) => to.map((end) => [start, end]))
    .find(([start, end]) => start !== end && changed.includes(between(start, end)));
  const isJump =
    changed.length === 3 && jump && before.includes(jump[0]) && after.includes(jump[1]);
  const [origin, landing] = isJump ? jump.map((hole) => holeAt(root, hole)) : [];
  if (origin && landing) {
    const [seen, rest] = [origin, landing].map((hole) => bodyOf(hole).getBoundingClientRect());
    glide(landing, { x: seen.x - rest.x, y: seen.y - rest.y });
    bodyOf(landing).animate({ scale: [1, 1.12, 1] }, paced(GLIDE_MS));
  }
  for (const hole of changed) {
    const button = holeAt(root, hole);
    if (!button || button === origin || button === landing) continue;
    const direction = after.includes(hole) ? "normal" : "reverse";
    const growth = { opacity: [0, 1, 1], scale: [0.4, 1, 1] };
    bodyOf(button).animate(growth, { duration: paced(1.4 * GLIDE_MS), direction });
  }
}
