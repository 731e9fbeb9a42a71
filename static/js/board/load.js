import { one } from "../web/dom.js";

/**
 * A board on this page, from its game's own module.
 * @param {BoardInput} [input]
 * @param {HTMLElement} [root]
 * @returns {Promise<BoardWidget>}
 */
export async function loadBoard(input, root = one("#board")) {
  const { createBoard } = await import(root.dataset.module ?? "");
  return createBoard(root, input);
}
