// The service worker of /offline/. Installing it downloads one version of the app, whole, into a
// cache of its own. A browser starts a new version only once no page of the old one is open.

const worker = /** @type {Opaque} */ (self);
const PREFIX = "offline-app-";
const CACHE = PREFIX + TOLD.version;
const HOME = new URL(worker.registration.scope).pathname;
/** Stored last, so a cache that has it is whole. */
const READY = `${HOME}ready`;
const COPIED_HEADERS = ["Content-Security-Policy", "Referrer-Policy", "X-Content-Type-Options"];
const SCRIPT_HEADERS = {
  "Content-Type": "text/javascript",
  "Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
};
const stopping = new AbortController();

worker.oninstall = (/** @type {Opaque} */ event) => event.waitUntil(install());

worker.onactivate = (/** @type {Opaque} */ event) => event.waitUntil(dropOtherVersions());

worker.onfetch = (/** @type {Opaque} */ event) => {
  const { pathname } = new URL(event.request.url);
  const isOurs = [HOME, "/static/", "/translations/"].some((start) => pathname.startsWith(start));
  if (isOurs && event.request.method === "GET") event.respondWith(answer(event.request, pathname));
};

worker.onmessage = (/** @type {Opaque} */ event) => {
  if (event.data === "stop") stopping.abort();
  // Sent to the version in use, which alone can count its pages.
  if (event.data === "give way") event.waitUntil(giveWay());
  if (event.data === "take over") worker.skipWaiting();
};

/**
 * @param {Request} request
 * @param {string} path
 */
async function answer(request, path) {
  const kept = (/** @type {string} */ key) => caches.match(key, { cacheName: CACHE });
  const file = await kept(path);
  if (file) return file;
  const chosen = await (await caches.match(`${HOME}language`))?.text();
  const language = TOLD.languages.includes(chosen) ? chosen : TOLD.languages[0];
  const page = await kept(`${path}?${language}`);
  if (page) return page;
  return request.mode === "navigate" && path !== HOME ? Response.redirect(HOME) : fetch(request);
}

async function install() {
  const cache = await caches.open(CACHE);
  if (await cache.match(READY)) return;
  try {
    await download(cache);
  } catch (error) {
    stopping.abort();
    await caches.delete(CACHE);
    throw error;
  }
}

/** @param {Cache} cache */
async function download(cache) {
  const bundle = await fetchWhole(TOLD.bundle);
  const { files, archive, lines, pages, scripts } = await bundle.json();
  const advance = progressOf(Object.values({ ...files, ...archive }));
  // The archive's address is refused if the site has had a release meanwhile, so it comes last.
  for (const batch of [files, archive]) {
    await Promise.all(Object.keys(batch).map((url) => store(cache, url, advance)));
  }
  const headers = new Headers({ "Content-Type": "text/html; charset=utf-8" });
  for (const name of COPIED_HEADERS) headers.set(name, bundle.headers.get(name) ?? "");
  for (const language of TOLD.languages) {
    const put = (/** @type {string} */ path, /** @type {Response} */ response) =>
      cache.put(`${path}?${language}`, response);
    await Promise.all([
      ...Object.entries(pages[language]).map(([path, numbers]) => {
        const html = numbers.map((/** @type {number} */ number) => lines[number]).join("\n");
        return put(path, new Response(html, { headers }));
      }),
      ...Object.entries(scripts[language]).map(([name, text]) =>
        put(HOME + name, new Response(text, { headers: SCRIPT_HEADERS })),
      ),
    ]);
  }
  stopping.signal.throwIfAborted();
  await cache.put(READY, new Response());
}

/**
 * An address names its contents, so any earlier copy will do.
 * @param {Cache} cache
 * @param {string} url
 * @param {(bytes: number) => void} advance
 */
async function store(cache, url, advance) {
  const response = (await caches.match(url)) ?? (await fetchWhole(url));
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(chunk, onward) {
      advance(chunk.length);
      onward.enqueue(chunk);
    },
  });
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  await cache.put(url, new Response(response.body?.pipeThrough(counter), { headers }));
}

/**
 * A redirect leads to a page for signing in, or to a hotspot's.
 * @param {string} url
 */
async function fetchWhole(url) {
  const response = await fetch(url, { redirect: "error", signal: stopping.signal });
  if (!response.ok) throw new Error(`${url} gave ${response.status}`);
  return response;
}

/**
 * Returns the function that counts bytes, and tells the pages of each new percent.
 * @param {number[]} sizes
 */
function progressOf(sizes) {
  const pages = new BroadcastChannel("offline-download");
  const total = sizes.reduce((sum, size) => sum + size);
  const percentOf = (/** @type {number} */ bytes) =>
    Math.min(99, Math.floor((100 * bytes) / total));
  let done = 0;
  return (/** @type {number} */ bytes) => {
    if (percentOf(done + bytes) > percentOf(done)) pages.postMessage(percentOf(done + bytes));
    done += bytes;
  };
}

async function dropOtherVersions() {
  // A still newer one is filling its cache, and will do this in its turn.
  if (worker.registration.installing) return;
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** Lets the waiting version in, if the page that asks is the only one open. */
async function giveWay() {
  const pages = await worker.clients.matchAll({ type: "window" });
  const isOnlyHome = pages.length === 1 && new URL(pages[0].url).pathname === HOME;
  if (isOnlyHome) worker.registration.waiting?.postMessage("take over");
}
