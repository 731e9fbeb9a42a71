// Every visitor's service worker. It steps in only when a page can't be had.

const worker = /** @type {Opaque} */ (self);
const OPENING_MS = 4000;

worker.oninstall = (/** @type {Opaque} */ event) => {
  worker.skipWaiting();
  // Where a browser can, it then doesn't wake this worker for anything but a page.
  const others = ["cors", "no-cors", "same-origin"];
  event.addRoutes?.(
    others.map((requestMode) => ({ condition: { requestMode }, source: "network" })),
  );
};

worker.onfetch = (/** @type {Opaque} */ event) => {
  const { mode, method, url } = event.request;
  // Not a form, a download or a probe.
  const isPage = mode === "navigate" && method === "GET" && new URL(url).pathname.endsWith("/");
  if (isPage) event.respondWith(answer(event.request));
};

/**
 * It uses no navigation preload: when that fails, Firefox shows its own error page regardless.
 * @param {Request} request
 */
async function answer(request) {
  const { pathname, search } = new URL(request.url);
  const hasApp = () => !pathname.startsWith(TOLD.app) && caches.match(`${TOLD.app}ready`);
  // A weak signal must not keep the installed app from opening.
  const tooSlow = new Promise((resolve) => {
    if (pathname === "/") setTimeout(async () => (await hasApp()) && resolve(null), OPENING_MS);
  });
  const response = await Promise.race([fetch(request).catch(() => null), tooSlow]);
  if (response?.status < 502) return response;
  const from = new URLSearchParams({ from: pathname + search });
  if (await hasApp()) return Response.redirect(`${TOLD.app}?${from}`);
  const headers = { "Content-Type": "text/html", "Content-Security-Policy": TOLD.policy };
  return new Response(TOLD.page, { status: 503, headers });
}
