// The panel of a finished offline game, which follows that game on its way to the site.

import { all, one, setText } from "../web/dom.js";
import { clockTime, signed } from "../web/text.js";
import { fateOf } from "./fate.js";
import { sendGames } from "./sending.js";
import { onGameChanged, savedGame } from "./store.js";

/**
 * Stands in for the site's reply.
 * @param {string} id
 */
export async function resultOf(id) {
  sendGames();
  const board = (await savedGame(id))?.board;
  if (!board) return new Response(null, { status: 404 });
  const panel = document.createElement("div");
  panel.innerHTML = one("#offline-result").innerHTML;
  const facts = [board.status, board.assisted && "assisted"];
  for (const part of all("[data-if]", panel)) {
    if (!facts.includes(part.dataset.if ?? "")) part.remove();
  }
  /** @type {Record<string, string | number>} */
  const figures = {
    score: signed(board.score),
    moves: board.moves,
    time: clockTime(board.playing_seconds),
  };
  for (const figure of all("[data-shows]", panel)) {
    setText(figure, figures[figure.dataset.shows ?? ""]);
  }
  return new Response(panel.innerHTML);
}

/** @param {string} id */
export function followFate(id) {
  const show = async () => {
    const [line] = all("#sending");
    const game = line && (await savedGame(id));
    if (!game) return;
    setText(line, fateOf(game));
    Object.assign(one("#review"), { hidden: !game.url, href: `${game.url}review/` });
  };
  onGameChanged(show);
  new MutationObserver(show).observe(one("#result"), { childList: true });
}

/**
 * If the site can't be reached, the panel says so.
 * @param {string} id
 */
export async function openReview(id) {
  await sendGames();
  const url = (await savedGame(id))?.url;
  if (url) location.assign(`${url}review/`);
}
