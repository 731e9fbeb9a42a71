// The app's first page: whether the site is in reach, and the games on this device.

import { isStep, shelves } from "../play/shelf.js";
import { sendWaitingMoves } from "../play/waiting.js";
import { confirmFirst } from "../web/confirm.js";
import { all, one, setText } from "../web/dom.js";
import { aboutApp, addressOf, HOME, isOwn, isSiteInReach, isTurnedOn, owner, said } from "./app.js";
import { fateOf } from "./fate.js";
import { sendGames } from "./sending.js";
import { changeGame, deleteGame, onGameChanged, savedGames } from "./store.js";

const LOOK_MS = 5000;

const { variants } = await aboutApp();
const from = new URL(new URLSearchParams(location.search).get("from") ?? "/", location.origin);

one("#reach a").setAttribute("href", from.origin === location.origin ? from.href : "/");
onGameChanged(showGames);
addEventListener("pageshow", showGames);
showGames();
showReach();
setInterval(() => document.hidden || showReach(), LOOK_MS);
takeUpNewRelease();

/**
 * @param {HTMLElement} root
 * @param {Record<string, unknown>} facts
 */
function showParts(root, facts) {
  for (const part of all("[data-if]", root)) part.hidden = !facts[part.dataset.if ?? ""];
}

async function showReach() {
  const isBack = await isSiteInReach();
  const panel = one("#reach");
  showParts(panel, { back: isBack, away: !isBack });
  panel.classList.toggle("away", !isBack);
  panel.hidden = false;
  if (isBack) await sendWaitingMoves();
  const count = shelves()
    .flatMap(({ game, moves }) => (game.startsWith(HOME) ? [] : moves))
    .filter(({ action }) => isStep(action)).length;
  setText(one("#waiting-moves b"), count);
  one("#waiting-moves").hidden = !count;
}

async function showGames() {
  if (!isTurnedOn()) return;
  const games = (await savedGames()).filter(({ board }) => board.started);
  one("#saved ul").replaceChildren(...games.map(listed));
  one("#saved").hidden = !games.length;
}

/** @param {SavedGame} game */
function listed(game) {
  const { content } = /** @type {HTMLTemplateElement} */ (one("#saved-game"));
  const item = one("li", document.importNode(content, true));
  const { id, board, url, refusal } = game;
  const isTheirs = isOwn(game);
  const variant = variants[game.variant];
  setText(one("strong", item), variant?.title ?? game.kind);
  if (isTheirs)
    setText(one(".how", item), `${said(board.status)} · ${said("moves")} ${board.moves}`);
  setText(one(".fate", item), fateOf(game));
  item.classList.toggle("refused", isTheirs && refusal !== undefined);
  showParts(item, {
    open: isTheirs && variant && board.status === "playing",
    sent: url,
    // A guest has no way to come back once their cookie has gone.
    adopt: !isTheirs && game.owner.startsWith("guest-"),
    delete: !isTheirs || !variant || refusal !== undefined,
  });
  one("[data-if=open]", item).setAttribute("href", addressOf(game));
  one("[data-if=sent]", item).setAttribute("href", `${url}review/`);
  one("[data-if=adopt]", item).addEventListener("click", async () => {
    await changeGame(id, { owner: owner() });
    sendGames();
  });
  const deletes = one("[data-if=delete]", item);
  deletes.addEventListener("click", async () => {
    if (await confirmFirst(said("deletes"), deletes.textContent ?? "")) deleteGame(id);
  });
  return item;
}

/** No game is open on this page, so a release that waits may take over. */
async function takeUpNewRelease() {
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  const registration = await navigator.serviceWorker.ready;
  const ask = () => registration.waiting && registration.active?.postMessage("give way");
  const watch = () => registration.installing?.addEventListener("statechange", ask);
  registration.addEventListener("updatefound", watch);
  watch();
  ask();
}
