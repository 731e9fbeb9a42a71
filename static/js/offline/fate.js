import { owner, said } from "./app.js";

/**
 * Says whether the site has a saved game, and if not why.
 * @param {SavedGame} game
 */
export function fateOf({ board, url, refusal, delay, owner: player }) {
  if (player !== owner()) return said("foreign");
  if (board.status === "playing" || !board.started) return "";
  if (url) return said("sent");
  if (refusal !== undefined) return `${said("refused")} ${refusal || said("tooLarge")}`;
  return delay ? `${said("later")} ${delay}` : said("waiting");
}
