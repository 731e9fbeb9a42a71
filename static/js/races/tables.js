// Several racers' tables on one page, live or replayed.

import { all, one } from "../web/dom.js";

/** @returns {Promise<Map<number, BoardWidget>>} By seat. */
export async function loadTables() {
  const tables = new Map();
  for (const table of all("[data-table]")) {
    const root = one(".board", table);
    const { createBoard } = await import(root.dataset.module ?? "");
    tables.set(Number(table.dataset.table), createBoard(root));
  }
  return tables;
}
