// Several racers' tables on one page, live or replayed.

import { loadBoard } from "../board/load.js";
import { all, one } from "../web/dom.js";

/** @returns {Promise<Map<number, BoardWidget>>} By seat. */
export async function loadTables() {
  const tables = new Map();
  for (const table of all("[data-table]")) {
    tables.set(Number(table.dataset.table), await loadBoard(undefined, one(".board", table)));
  }
  return tables;
}
