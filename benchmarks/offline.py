"""Offline play in Chromium: what it weighs, how soon a table opens, and how soon a move shows."""

import socket
import statistics
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import BrowserContext, BrowserType, Page, sync_playwright

from benchmarks.chromium import PHONE, launch_on
from benchmarks.server import Server

SLOWER = 4
MOVES = 30
OPENINGS = 3
DOWNLOAD_MS = 120_000

WATCH = """
// Chromium slows only the page's own thread, so the worker's time is measured, to be multiplied.
window.inWorker = 0;
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (data, [port] = []) {
  if (!port) return post.call(this, data);
  const { port1, port2 } = new MessageChannel();
  const sent = performance.now();
  port1.onmessage = ({ data: answer, timeStamp }) => {
    inWorker += timeStamp - sent;
    port.postMessage(answer);
  };
  post.call(this, data, [port2]);
};
window.painted = selector => new Promise(resolve => {
  const look = () => document.querySelector(selector)
    ? requestAnimationFrame(() => resolve(performance.now()))
    : setTimeout(look, 1);
  look();
});
window.shown = painted(".board.playable");
"""
PRESS = """async key => {
  const version = Number(document.querySelector("#main").dataset.version);
  const pressed = performance.now();
  inWorker = 0;
  document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  const at = await painted(`#main:not([data-version="${version}"], [data-waiting])`);
  return [at, at - pressed, inWorker];
}"""


def turn_on(page: Page) -> None:
    page.goto("/offline/")
    page.get_by_role("switch").check()
    page.locator(".offline-games").wait_for(timeout=DOWNLOAD_MS)


@contextmanager
def counted(port: int) -> Iterator[tuple[str, list[int]]]:
    """A relay to the site, and the sizes of what has come back through it, headers included.

    A page's own records leave out what its service worker fetches.
    """
    sizes: list[int] = []

    def carry(source: socket.socket, sink: socket.socket, seen: list[int]) -> None:
        with suppress(OSError):
            while data := source.recv(65536):
                seen.append(len(data))
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def accept() -> None:
        with suppress(OSError):
            while True:
                near, far = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                for ends in ((near, far, []), (far, near, sizes)):
                    threading.Thread(target=carry, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}", sizes


def first_visit(chromium: BrowserType, site: Server, locale: str) -> None:
    weights = []
    for workers in ("block", "allow"):
        with TemporaryDirectory() as profile, counted(site.port) as (url, sizes):
            options = PHONE | {"locale": locale, "service_workers": workers}
            with launch_on(chromium, Path(profile), **options) as browser:
                page = browser.new_page()
                page.goto(url)
                page.locator(".board.playable").wait_for()
                page.wait_for_timeout(2000)
                weights.append(sum(sizes) / 1000)
    without, whole = weights
    print(f"First visit on a phone ({locale}): {whole:.1f} KB, {without:.1f} with no worker")


def open_table(browser: BrowserContext, variant: str) -> Page:
    page = browser.new_page()
    page.add_init_script(WATCH)
    page.goto(f"/offline/{variant}/")
    page.evaluate("shown")
    return page


def slow_moves(browser: BrowserContext, variant: str, keys: str) -> None:
    """A draw or an undo can't be drawn ahead, so each waits for the engine and for the disk."""
    page = open_table(browser, variant)
    page.evaluate(PRESS, "d")
    page.wait_for_timeout(2000)
    browser.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
    delays = []
    for turn in range(MOVES):
        _, delay, in_worker = page.evaluate(PRESS, keys[turn % len(keys)])
        delays.append(delay + (SLOWER - 1) * in_worker)
        page.wait_for_timeout(400)
    print(
        f"A move's answer on screen, {variant}, CPU slowed {SLOWER} times:"
        f" median {statistics.median(delays):.0f} ms, worst {max(delays):.0f} ms"
    )
    page.close()


def main() -> None:
    with TemporaryDirectory() as scratch, sync_playwright() as tools:
        folder = Path(scratch)
        site = Server(folder, {"KLONDIKE_WORK_AHEAD": "off"})
        with site, counted(site.port) as (url, sizes):
            site.wait_for_solvers()
            for locale in ("en", "fr"):
                first_visit(tools.chromium, site, locale)
            options = PHONE | {"base_url": url}
            with launch_on(tools.chromium, folder / "profile", **options) as browser:
                turn_on(browser.new_page())
            print(f"The download: {sum(sizes) / 1e6:.1f} MB")
        with launch_on(tools.chromium, folder / "profile", **options) as browser:
            slow_moves(browser, "draw1", "d")
            slow_moves(browser, "spider4", "du")
        openings = []
        for _ in range(OPENINGS):
            with launch_on(tools.chromium, folder / "profile", **options) as browser:
                page = open_table(browser, "draw1")
                openings.append((page.evaluate("shown"), page.evaluate(PRESS, "d")[0]))
        shown, moved = (max(times) / 1000 for times in zip(*openings, strict=True))
        print(f"A saved table in a new browser, worst of {OPENINGS}: on screen in {shown:.2f} s,")
        print(f"and its first draw answered at {moved:.2f} s")


if __name__ == "__main__":
    main()
