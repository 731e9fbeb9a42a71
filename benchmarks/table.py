"""The Klondike table in Chromium: its weight, its steadiness and how soon it answers the hand."""

import json
import queue
import socket
import statistics
import threading
import time
from contextlib import suppress
from typing import Any

from playwright.sync_api import Browser, Page

from benchmarks.chromium import DESKTOP, PHONE, new_site
from klondike_site import paths

ROUND_TRIP = 0.2
MOVES = 20
DRAGS = 20
LONG_TASK_MS = 50

WATCH = """
new PerformanceObserver(list => list.getEntries().forEach(shift => {
  sessionStorage.shift = Number(sessionStorage.shift ?? 0) + shift.value;
})).observe({type: "layout-shift", buffered: true});
window.delays = [];
addEventListener("click", click => {
  const body = click.target.closest(".card")?.firstChild;
  const from = body?.getBoundingClientRect();
  const look = () => {
    const now = body.getBoundingClientRect();
    const elapsed = performance.now() - click.timeStamp;
    if (Math.hypot(now.x - from.x, now.y - from.y) > 0.5) delays.push(elapsed);
    else if (elapsed < 2000) requestAnimationFrame(look);
  };
  if (body) requestAnimationFrame(look);
}, true);
"""
MOVABLE = '.column [data-card][tabindex="0"], .waste [data-card][tabindex="0"]'


def delayed(port: int) -> str:
    """A relay to the site that holds every byte for half a round trip. Returns its address."""
    listener = socket.create_server(("127.0.0.1", 0))

    def spawn(work: Any, *arguments: Any) -> None:
        threading.Thread(target=work, args=arguments, daemon=True).start()

    def read(source: socket.socket, line: queue.Queue[tuple[float, bytes]]) -> None:
        with suppress(OSError):
            while data := source.recv(65536):
                line.put((time.monotonic() + ROUND_TRIP / 2, data))
        line.put((0, b""))

    def write(sink: socket.socket, line: queue.Queue[tuple[float, bytes]]) -> None:
        with suppress(OSError):
            while (held := line.get())[1]:
                time.sleep(max(0, held[0] - time.monotonic()))
                sink.sendall(held[1])
            sink.shutdown(socket.SHUT_WR)

    def accept() -> None:
        while True:
            near, far = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
            for source, sink in ((near, far), (far, near)):
                line: queue.Queue[tuple[float, bytes]] = queue.Queue()
                spawn(read, source, line)
                spawn(write, sink, line)

    spawn(accept)
    return f"http://127.0.0.1:{listener.getsockname()[1]}"


def new_page(browser: Browser, device: dict[str, Any]) -> Page:
    # A page's records leave out what a service worker fetches for it.
    page = browser.new_page(**device, service_workers="block")
    page.add_init_script(WATCH)
    return page


def deal(page: Page, url: str) -> None:
    page.goto(url)
    page.locator(".board.playable").wait_for()
    page.wait_for_timeout(2000)


def settle(page: Page) -> None:
    page.locator("#main:not([data-waiting])").wait_for()
    page.wait_for_timeout(350)


def draw_until_movable(page: Page) -> None:
    while not page.locator(MOVABLE).count():
        page.locator(".stock .slot").click()
        settle(page)


def first_load(browser: Browser, url: str, name: str, device: dict[str, Any]) -> int:
    """Returns how many court pictures the deal asked for."""
    page = new_page(browser, device)
    urls: dict[str, str] = {}
    sizes: dict[str, float] = {}
    network = page.context.new_cdp_session(page)
    network.on(
        "Network.requestWillBeSent", lambda e: urls.update({e["requestId"]: e["request"]["url"]})
    )
    network.on(
        "Network.loadingFinished", lambda e: sizes.update({e["requestId"]: e["encodedDataLength"]})
    )
    network.send("Network.enable")
    deal(page, url)
    courts = [key for key in sizes if "/courts/" in urls[key] and urls[key].endswith(".svg")]
    base = sum(size for key, size in sizes.items() if key not in courts) / 1000
    served = (
        [
            page.request.get(urls[courts[0]].rpartition("/")[0] + "/" + file.name)
            for file in paths.COURTS.glob("*.svg")
        ]
        if courts
        else []
    )
    every_court = sum(int(response.headers["content-length"]) for response in served) / 1000
    outside = [address for address in urls.values() if not address.startswith(url)]
    print(
        f"First load, {name}: {sum(sizes.values()) / 1000:.0f} KB with headers"
        f" ({len(courts)} courts showing;"
        f" {base + every_court:.0f} KB with every court that it can ask for),"
        f" layout shift {page.evaluate('sessionStorage.shift ?? 0')},"
        f" {len(outside)} third-party requests"
    )
    page.close()
    return len(courts)


def slow_network(browser: Browser, url: str) -> None:
    page = new_page(browser, DESKTOP)
    deal(page, url)
    for _ in range(10):
        page.locator(".stock .slot").click()
    settle(page)
    print(f"Ten quick draws at {ROUND_TRIP * 1000:.0f} ms: {page.inner_text('#moves')} landed")
    for _ in range(MOVES):
        draw_until_movable(page)
        page.locator(MOVABLE).first.click()
        settle(page)
        page.keyboard.press("u")
        settle(page)
    delays = page.evaluate("delays")
    print(
        f"Click to motion, {len(delays)} of {MOVES} moves:"
        f" median {statistics.median(delays):.0f} ms, worst {max(delays):.0f} ms"
    )
    page.close()


def slow_processor(browser: Browser, url: str) -> None:
    page = new_page(browser, DESKTOP)
    deal(page, url)
    draw_until_movable(page)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    # Found before any trace starts, as looking for it runs a script in the page.
    page.locator(MOVABLE).first.press("p")
    box = page.locator(".lit").first.bounding_box()
    assert box
    page.keyboard.press("Escape")
    longest = []
    for _ in range(DRAGS):
        page.locator(MOVABLE).first.hover()
        browser.start_tracing(page=page, categories=["disabled-by-default-devtools.timeline"])
        page.mouse.down()
        page.mouse.move(700, 700, steps=20)
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=20)
        page.mouse.up()
        page.wait_for_timeout(800)
        events = json.loads(browser.stop_tracing())["traceEvents"]
        main = {(e["pid"], e["tid"]) for e in events if e["args"].get("name") == "CrRendererMain"}
        tasks = [e for e in events if e["name"] == "RunTask" and (e["pid"], e["tid"]) in main]
        longest.append(max(task.get("dur", 0) for task in tasks) / 1000)
        page.keyboard.press("u")
        settle(page)
    print(
        f"Longest task in each of {DRAGS} drags and drops, CPU slowed 4 times:"
        f" median {statistics.median(longest):.0f} ms, worst {max(longest):.0f} ms,"
        f" {sum(task > LONG_TASK_MS for task in longest)} over {LONG_TASK_MS} ms"
    )


def main() -> None:
    with new_site() as (site, browser):
        first_load(browser, site.url, "phone", PHONE)
        first_load(browser, site.url, "phone in French", PHONE | {"locale": "fr"})
        # About one deal in seven shows no court, and says nothing of their weight.
        for _ in range(10):
            if first_load(browser, site.url, "desktop", DESKTOP):
                break
        slow_network(browser, delayed(site.port))
        slow_processor(browser, site.url)


if __name__ == "__main__":
    main()
