"""How fast the pages that list games answer on a crowded site, and on one a tenth its size."""

import argparse
import asyncio
import statistics
import tempfile
import time
from contextlib import ExitStack
from itertools import product
from pathlib import Path

from benchmarks.client import Visitor
from benchmarks.load_sites import Meter
from benchmarks.server import Server

PASSWORD = "a crowded site"
REPEATS = 21
BOARDS = ("score", "time", "moves", "wins", "rate")
GROUPS = {
    "Leaderboards": [
        f"/leaderboard/?draw={draw}&board={board}&period={period}"
        for draw, board, period in product("13", BOARDS, ("today", "week", "all"))
    ],
    "A leaderboard's page 30": ["/leaderboard/?page=30"],
    "Stats of a 10,000-game player": [
        f"/players/veteran/?{query}"
        for query in ("", "draw=3", "history=draw3&result=won", "page=400")
    ],
    "Admin list": ["/admin/games/game/"],
    "Admin list, filtered or searched": [
        "/admin/games/heldwin/",
        *(
            f"/admin/games/game/?{query}"
            for query in (
                "q=veteran",
                "q=player7",
                "kind=pegs",
                "mode=draw3&status__exact=won&assisted__exact=1",
                "status__exact=playing",
                "kind=klondike&status__exact=playing",
                "kind=pegs&status__exact=won",
                "standing__exact=struck",
                "created_at__gte=2020-01-01+00:00:00%2B00:00",
            )
        ),
    ],
}


def open_site(folder: Path, players: int, games: int, stack: ExitStack) -> Visitor:
    server = Server(folder / f"{players}-{games}")
    if not (server.folder / "data").exists():
        print(f"Making {players:,} players and {games:,} games", flush=True)
        fill = f"from benchmarks.crowd import fill; fill({players}, {games}, {PASSWORD!r})"
        for command in (["migrate"], ["shell", "-c", fill]):
            if (done := server.manage(*command)).returncode:
                raise SystemExit(done.stderr)
    stack.enter_context(server).wait_for_solvers()
    asyncio.run(Meter(server.process).settle())
    visitor = Visitor(server.url)
    visitor.post("/accounts/login/", login="viewer", password=PASSWORD)
    return visitor


def milliseconds(visitor: Visitor, url: str) -> float:
    started = time.perf_counter()
    response = visitor.get(url)
    if (response.status, response.path) != (200, url.partition("?")[0]):
        raise SystemExit(f"{url} gave {response.status} at {response.path}")
    return 1000 * (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the two databases")
    keep = parser.parse_args().keep
    with ExitStack() as stack:
        folder = keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sites = [open_site(folder, n, 100 * n, stack) for n in (1000, 10_000)]
        for name, urls in GROUPS.items():
            medians = {}
            for url in urls:
                # In turns, so that the machine's noise falls on both alike.
                runs = [[milliseconds(site, url) for site in sites] for _ in range(REPEATS)]
                medians[url] = [statistics.median(times) for times in zip(*runs, strict=True)]
            slowest = max(urls, key=lambda url: medians[url][1])
            steepest = max(urls, key=lambda url: medians[url][1] / medians[url][0])
            tenth, whole = medians[steepest]
            print(f"{name}: slowest {medians[slowest][1]:.0f} ms ({slowest}),", end=" ")
            print(f"worst ratio to a tenth {whole / tenth:.2f} ({steepest})", flush=True)


if __name__ == "__main__":
    main()
