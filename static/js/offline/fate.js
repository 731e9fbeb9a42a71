import { isOwn, said } from "./app.js";

/**
 * Says whether the site has a saved game, and if not why.
 * @param {SavedGame} game
 */
export function fateOf(game) {
  const { board, url, refusal, delay } = game;
  if (!isOwn(game)) return said("foreign");
  if (board.status === "playing" || !board.started) return "";
  if (url) return said("sent");
  if (refusal !== undefined) return `${said("refused")} ${refusal || said("tooLarge")}`;
  return delay ? `${said("later")} ${delay}` : said("waiting");
}
