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
MOVES = 20
OPENINGS = 3
DOWNLOAD_MS = 120_000

WATCH = """
window.painted = selector => new Promise(resolve => {
  const look = () => {
    if (!document.querySelector(selector)) return;
    watcher.disconnect();
    requestAnimationFrame(() => resolve(performance.now()));
  };
  const watcher = new MutationObserver(look);
  watcher.observe(document, {subtree: true, attributes: true});
  look();
});
window.shown = painted(".board.playable");
"""
PRESS = """async key => {
  const version = Number(document.querySelector("#main").dataset.version);
  const pressed = performance.now();
  document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  const answered = painted(`#main:not([data-version="${version}"], [data-waiting])`);
  await new Promise(requestAnimationFrame);
  const isMoving = document.getAnimations().some(motion => motion.playState === "running");
  const [drawn, at] = [performance.now(), await answered];
  return [at, isMoving ? drawn - pressed : null, at - pressed];
}"""
TIME_WORKER = """() => {
  addEventListener("message", () => { self.asked = performance.now(); }, true);
  const post = MessagePort.prototype.postMessage;
  MessagePort.prototype.postMessage = function (data) {
    self.took = performance.now() - asked;
    post.call(this, data);
  };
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
    """A move sets off at once, as it does online. A new card's face waits for the engine.

    Chromium slows only the page's own thread, so the worker's time is multiplied and added.
    """
    page = open_table(browser, variant)
    page.evaluate(PRESS, "d")
    (worker,) = page.workers
    worker.evaluate(TIME_WORKER)
    page.wait_for_timeout(2000)
    browser.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
    motions, answers, engine = [], [], []
    for turn in range(MOVES):
        key = keys[turn % len(keys)]
        _, motion, answer = page.evaluate(PRESS, key)
        engine.append(SLOWER * worker.evaluate("took"))
        answers.append(answer + engine[-1] * (SLOWER - 1) / SLOWER)
        if key == "d":
            motions.append(answers[-1] if motion is None else motion)
        page.wait_for_timeout(700)
    print(f"{variant}, CPU slowed {SLOWER} times:")
    rows = {"Key to motion": motions, "Engine and disk": engine, "Key to answer": answers}
    for name, times in rows.items():
        print(f"  {name}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")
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
