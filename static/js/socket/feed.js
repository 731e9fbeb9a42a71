// Follows something that only the server changes: on its socket, or by asking while that is down.

const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 8000;
const POLL_MS = 1500;
/** The server speaks at least every 20 s, so a socket this quiet has died. */
const SILENCE_MS = 30_000;

/**
 * @typedef {object} FeedListener
 * @property {(message: Opaque) => void} message
 * @property {(reason: string) => void} ended There is nothing more to follow.
 * @property {(isOnline: boolean) => void} online
 */

/**
 * @param {string} path Its page, such as /races/<code>/.
 * @param {FeedListener} listener
 * @param {string} [query]
 */
export function follow(path, listener, query = "") {
  const search = `?language=${document.documentElement.lang}&${query}`;
  /** @type {WebSocket | null} */
  let socket = null;
  let [retryMs, retryTimer, heardAt, isAsking, hasEnded] = [FIRST_RETRY_MS, 0, 0, false, false];

  /** @param {Opaque} message */
  const hear = (message) => {
    listener.online(true);
    for (const each of [message, ...(message.tables ?? [])]) listener.message(each);
  };

  const open = () => {
    if (socket || hasEnded) return;
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    try {
      socket = new WebSocket(`${scheme}://${location.host}/ws${path}${search}`);
    } catch {
      return; // Blocked outright; asking carries on.
    }
    socket.onclose = drop;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "refused") return;
      [retryMs, heardAt] = [FIRST_RETRY_MS, Date.now()];
      hear(message);
    };
  };

  const drop = () => {
    if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
    [socket, heardAt] = [null, 0];
    clearTimeout(retryTimer);
    retryTimer = setTimeout(open, retryMs * (0.5 + Math.random()));
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
    ask();
  };

  const ask = async () => {
    if (isAsking || hasEnded) return;
    isAsking = true;
    const options = { headers: { Accept: "application/json" }, signal: AbortSignal.timeout(5000) };
    const response = await fetch(`${path}state.json${search}`, options).catch(() => null);
    const reply = await response?.json().catch(() => null);
    isAsking = false;
    if (reply && [403, 404].includes(response?.status ?? 0)) {
      hasEnded = true;
      listener.ended(reply.error);
    } else if (!reply?.type) {
      listener.online(false);
    } else if (!heardAt) {
      hear(reply);
    }
  };

  open();
  setInterval(() => {
    if (!heardAt) ask();
    else if (Date.now() - heardAt > SILENCE_MS) drop();
  }, POLL_MS);
  // A socket can die silently while a tab sleeps.
  const wake = () => {
    if (document.hidden) return;
    retryMs = FIRST_RETRY_MS;
    drop();
  };
  document.addEventListener("visibilitychange", wake);
  for (const type of ["online", "offline"]) addEventListener(type, wake);
}
