"""What passwords cost the site, with its limits on: a class arrives, then one address floods it."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks import client
from benchmarks.client import Visitor
from benchmarks.server import Server

CLASS = 40
FLOOD = 200
PASSWORD = "correct horse 9"


def visitor_at(site: Server, address: str) -> Visitor:
    visitor = Visitor(site.url, address=address)
    visitor.get("/accounts/login/")
    return visitor


def sign_in(visitor: Visitor, name: str, password: str) -> str:
    page = visitor.post("/accounts/login/", login=name, password=password)
    return "signed in" if page.path == "/" else f"turned away ({page.status})"


def measure(site: Server, title: str, crowd: int, attempt: Callable[[int], str]) -> None:
    """Makes every attempt at once, while a player elsewhere moves and another signs in."""
    assert site.process
    process, player = psutil.Process(site.process.pid), visitor_at(site, "192.0.2.1")
    latecomer, moves, memory = visitor_at(site, "192.0.2.1"), [], 0
    waits: list[float] = []

    def sign_in_elsewhere() -> None:
        asked = time.monotonic()
        assert sign_in(latecomer, "elsewhere", PASSWORD) == "signed in"
        waits.append(time.monotonic() - asked)

    with player.sit(player.start_game()) as table, ThreadPoolExecutor(crowd) as threads:
        start, late = time.monotonic(), threading.Timer(2, sign_in_elsewhere)
        late.start()
        attempts = [threads.submit(attempt, number) for number in range(crowd)]
        while not all(each.done() for each in attempts):
            asked = time.monotonic()
            assert table.act("draw")["type"] == "board"
            moves.append(time.monotonic() - asked)
            memory = max(memory, process.memory_info().rss)
            time.sleep(0.04)
        seconds = time.monotonic() - start
        late.join()
    print(
        f"{title}: {dict(Counter(each.result() for each in attempts))} in {seconds:.1f} s; "
        f"at most {memory / 1e6:.0f} MB; elsewhere, a sign-in {waits[0]:.2f} s and a move "
        f"{1000 * sorted(moves)[len(moves) * 99 // 100]:.0f} ms at the 99th percentile"
    )


def main() -> None:
    client.TIMEOUT = 120  # The last of the class waits for all the others.
    settings = {"KLONDIKE_RATE_LIMITS": "on", "KLONDIKE_TRUSTED_PROXIES": "127.0.0.1"}
    with TemporaryDirectory() as folder, Server(Path(folder), settings) as site:
        site.wait_for_solvers()
        visitor_at(site, "192.0.2.1").sign_up("elsewhere", PASSWORD)

        def pupil(number: int) -> str:
            visitor_at(site, "192.0.2.2").sign_up(f"pupil{number}", PASSWORD)
            return sign_in(visitor_at(site, "192.0.2.2"), f"pupil{number}", PASSWORD)

        def guesser(number: int) -> str:
            return sign_in(guessers[number], f"name{number}", "wrong")

        measure(site, f"A class of {CLASS} signs up, then in", CLASS, pupil)
        guessers = [visitor_at(site, "192.0.2.3") for _ in range(FLOOD)]
        measure(site, f"{FLOOD} wrong sign-ins", FLOOD, guesser)


if __name__ == "__main__":
    main()
