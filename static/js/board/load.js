import { one } from "../web/dom.js";

/**
 * The board on this page, from its game's own module.
 * @param {BoardInput} [input]
 * @returns {Promise<BoardWidget>}
 */
export async function loadBoard(input) {
  const root = one("#board");
  const { createBoard } = await import(root.dataset.module ?? "");
  return createBoard(root, input);
}
