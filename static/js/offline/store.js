// The games and the winnable deals that this device keeps, in IndexedDB.

import { isTurnedOn } from "./app.js";

const DATABASE = "offline";
const otherTabs = new BroadcastChannel("offline-games");
const thisTab = new EventTarget();

/** @type {Promise<IDBDatabase> | null} */
let opening = null;

function open() {
  // The engine's worker can't tell, and goes with its page.
  if ("document" in self && !isTurnedOn()) throw new Error("Offline play is off");
  const request = indexedDB.open(DATABASE, 1);
  request.onupgradeneeded = () => {
    for (const name of ["games", "deals"]) request.result.createObjectStore(name);
  };
  return new Promise((resolve, reject) => {
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      // A phone may close it behind a sleeping page.
      request.result.onversionchange = request.result.onclose = () => {
        request.result.close();
        opening = null;
      };
      resolve(request.result);
    };
  });
}

/**
 * Resolves once the transaction has committed, to the result of the request that `work` returns.
 * @param {string} name
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} work
 * @returns {Promise<Opaque>}
 */
async function transact(name, mode, work) {
  opening ??= open();
  const transaction = (await opening).transaction(name, mode);
  const request = work(transaction.objectStore(name));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * Replaces a value in one transaction, and resolves to the old one. Undefined deletes it.
 * @param {string} name
 * @param {string} key
 * @param {(old: Opaque) => unknown} replace
 */
function change(name, key, replace) {
  return transact(name, "readwrite", (store) => {
    const request = store.get(key);
    request.onsuccess = () => {
      const value = replace(request.result);
      if (value === undefined) store.delete(key);
      else store.put(value, key);
    };
    return request;
  });
}

/** Resolves to them all, the last opened first. */
export async function savedGames() {
  /** @type {SavedGame[]} */
  const games = await transact("games", "readonly", (store) => store.getAll());
  return games.sort((a, b) => b.opened - a.opened);
}

/**
 * @param {string} id
 * @returns {Promise<SavedGame | undefined>}
 */
export function savedGame(id) {
  return transact("games", "readonly", (store) => store.get(id));
}

/** @param {SavedGame} game */
export async function addGame(game) {
  await change("games", game.id, () => game);
  tell(game.id);
}

/**
 * Leaves the game's other fields as they are, and a deleted game deleted.
 * @param {string} id
 * @param {Partial<SavedGame>} changes
 */
export function changeGameQuietly(id, changes) {
  return change("games", id, (game) => game && { ...game, ...changes });
}

/** @type {typeof changeGameQuietly} */
export async function changeGame(id, changes) {
  await changeGameQuietly(id, changes);
  tell(id);
}

/** @param {string} id */
export async function deleteGame(id) {
  await change("games", id, () => undefined);
  tell(id);
}

/**
 * Tells every page that a game has changed.
 * @param {string} id
 */
export function tell(id) {
  otherTabs.postMessage(id);
  thisTab.dispatchEvent(new MessageEvent("message", { data: id }));
}

/** @param {(id: string, isElsewhere: boolean) => void} listener */
export function onGameChanged(listener) {
  for (const source of [otherTabs, thisTab]) {
    source.addEventListener("message", (event) =>
      listener(/** @type {MessageEvent} */ (event).data, source === otherTabs),
    );
  }
}

/**
 * Resolves to the variant's winnable deals as they were before.
 * @param {string} variant
 * @param {(setups: Opaque[]) => Opaque[]} [replace]
 * @returns {Promise<Opaque[]>}
 */
export async function changeDeals(variant, replace = (setups) => setups) {
  return (await change("deals", variant, (setups = []) => replace(setups))) ?? [];
}

export function deleteStore() {
  const request = indexedDB.deleteDatabase(DATABASE);
  return new Promise((resolve) => {
    // A sleeping tab can put it off, but it still comes before any later use.
    request.onsuccess = request.onerror = request.onblocked = resolve;
  });
}
