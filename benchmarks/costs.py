"""What one address can cost the others, with the limits on. It exits with 1 if a target is missed.

The address does each costly thing as fast as it may, while a player elsewhere moves. Each case has
a new address, and so a whole allowance.
"""

import argparse
import multiprocessing
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from itertools import count, cycle
from pathlib import Path
from random import choice, randrange
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import Request, urlopen

import psutil
from websockets.exceptions import WebSocketException

from benchmarks.client import Visitor
from benchmarks.datasets import rows
from benchmarks.server import Server, wait_until

MOST_MEGABYTES = 600
MOST_MILLISECONDS = 250
SIZES = ((2_000, 1_000), (20_000, 10_000))
"""The steps of the long game, and the games of the long history."""
AT_ONCE = 10
PASSWORD = "correct horse 9"
ELSEWHERE = "192.0.2.1"
HARDEST = {"freecell": "freecell2", "spider": "spider4"}
"""The costliest variant of each game that has no hard case of its own below."""
MOVES_REVIEWED = 150

Call = Callable[[], object]
"""Does the costly thing once, and says how that went."""

_addresses = (f"198.51.100.{number}" for number in count(1))


def keep_moving(site: Server, ready: Any, stop: Any, report: Any) -> None:
    """Runs in a process of its own, so that the crowd's threads don't add to its times."""
    assert site.process
    process, player = psutil.Process(site.process.pid), Visitor(site.url, address=ELSEWHERE)
    times: list[float] = []
    memory = 0
    with player.sit(player.start_game()) as table:
        ready.set()
        while not stop.wait(0.035) or not times:
            asked = time.perf_counter()
            assert table.act("draw")["type"] == "board"
            times.append(1000 * (time.perf_counter() - asked))
            memory = max(memory, process.memory_info().rss)
    report.put((memory / 1e6, sorted(times)[len(times) * 99 // 100]))


def measure(site: Server, title: str, calls: list[Call], seconds: float) -> bool:
    """Repeats each call on a thread, at least once. Returns whether the targets were met."""
    forking = multiprocessing.get_context("fork")
    ready, stop, report = forking.Event(), forking.Event(), forking.Queue()
    mover = forking.Process(target=keep_moving, args=(site, ready, stop, report), daemon=True)
    mover.start()
    ready.wait(60)
    started = time.monotonic()

    def repeat(call: Call) -> list[object]:
        outcomes = [call()]
        while time.monotonic() < started + seconds:
            if outcomes[-1] in (429, "busy"):
                time.sleep(0.2)
            outcomes.append(call())
        return outcomes

    with ThreadPoolExecutor(len(calls)) as threads:
        outcomes = Counter(each for some in threads.map(repeat, calls) for each in some)
    stop.set()
    megabytes, milliseconds = report.get(timeout=60)
    mover.join()
    is_met: bool = megabytes < MOST_MEGABYTES and milliseconds < MOST_MILLISECONDS
    print(
        f"  {title:<20} {megabytes:4.0f} MB {milliseconds:5.0f} ms {'' if is_met else 'MISSED':6} "
        f"in {time.monotonic() - started:4.1f} s: {dict(outcomes)}",
        flush=True,
    )
    return is_met and not any(isinstance(each, int) and each >= 500 for each in outcomes)


def crowd(site: Server) -> list[Visitor]:
    address = next(_addresses)
    return [Visitor(site.url, address=address) for _ in range(AT_ONCE)]


def sign_in(visitor: Visitor, name: str, password: str = PASSWORD) -> int:
    return visitor.post("/accounts/login/", login=name, password=password).status


def flood(visitor: Visitor, game: str) -> str:
    """Moves until it is refused, for the caller to open the socket again."""
    with suppress(WebSocketException), visitor.sit(game) as table:
        for _ in range(200 if table.board else 0):
            if table.act("draw")["type"] != "board":
                break
        return "moved" if table.board else "busy"
    return "closed"


def check(visitor: Visitor, game: str, label: str = "", action: str = "check") -> str:
    with visitor.sit(game) as table:
        reply = table.act(action) if table.board else table.first
    if label:
        time.sleep(0.5)
    return f"{label}{reply.get('verdict') or reply.get('code') or reply['type']}"


def review(visitor: Visitor, game: str) -> str:
    last = visitor.post(f"{game}review/run/").text.splitlines()[-1]
    return "reviewed" if last.startswith('{"result"') else "busy"


def given_up(visitor: Visitor, game: str) -> str:
    """Plays some moves at random, and resigns. Returns the game."""
    with visitor.sit(game) as table:
        for _ in range(MOVES_REVIEWED):
            if (
                not table.board["legal"]
                or table.act(choice(table.board["legal"]))["type"] != "board"
            ):
                break
            time.sleep(0.05)
        table.act("resign")
    return game


def cases_of_every_game(site: Server, seconds: float) -> Iterator[tuple[str, list[Call], float]]:
    def games_of(*kinds: str) -> list[tuple[Visitor, str]]:
        return [
            (visitor, visitor.start_game(kind=kind, variant=HARDEST[kind]))
            for visitor, kind in zip(crowd(site), cycle(kinds))
        ]

    def winnable(visitor: Visitor, kind: str) -> int:
        return visitor.post("/games/", kind=kind, variant=HARDEST[kind], deal="winnable").status

    for kind in HARDEST:
        yield f"{kind}: checks", [partial(check, *pair) for pair in games_of(kind)], seconds
        hints = [partial(check, *pair, action="hint") for pair in games_of(kind)]
        yield f"{kind}: hints", [*hints], seconds
        reviews = [partial(review, it, given_up(it, game)) for it, game in games_of(kind)[:3]]
        yield f"{kind}: reviews", [*reviews], seconds
        yield f"{kind}: winnable", [partial(winnable, it, kind) for it in crowd(site)], 3 * seconds
    yield "Mixed checks", [partial(check, *pair) for pair in games_of(*HARDEST)], seconds


def download(visitor: Visitor, seconds: float) -> object:
    """Hangs up when the time is out, as a big account's takes minutes."""
    headers = visitor.handshake("")["additional_headers"]
    until = time.monotonic() + seconds
    with urlopen(Request(f"{visitor.url}/accounts/games.json", headers=headers)) as response:
        while response.read1() and time.monotonic() < until:
            pass
        return response.status


def once_settled(site: Server, outcome: str) -> str:
    """Waits for what a request left to the chores."""
    owed = "SELECT 1 FROM games_chore WHERE player_id IS NOT NULL"
    with closing(sqlite3.connect(site.folder / "data" / "db.sqlite3")) as database:
        wait_until(lambda: not database.execute(owed).fetchall(), "the chores", 300)
    return outcome


def cases(
    site: Server, steps: int, games: int, seconds: float
) -> Iterator[tuple[str, list[Call], float]]:
    askers, (guest, owner, *_) = crowd(site), crowd(site)
    hard = [asker.start_game(kind="klondike", draw=3) for asker in askers]
    name = f"veteran{games}"
    given = {"name": name, "password": PASSWORD, "steps": steps, "games": games}
    given |= {"guest_game": guest.start_game(), "hard_games": hard}
    filled = site.manage("shell", "-v0", "-c", f"{_FILL}(**{given})")
    if filled.returncode:
        raise SystemExit(filled.stderr)
    long = filled.stdout.strip()
    sign_in(owner, name)
    row = next(row for row in rows("peg-hard") if row["id"].startswith("french-lost"))
    problem, target = " ".join(row["start"]), " ".join(row["target"] or ())

    def each(call: Callable[[Visitor], object]) -> list[Call]:
        return [partial(call, visitor) for visitor in crowd(site)]

    def again(visitor: Visitor) -> int:
        return visitor.post("/games/", again=long.split("/")[2], version=steps).status

    def solve(visitor: Visitor) -> object:
        if not visitor.cookies:
            visitor.start_game()  # Each guest has a turn of their own.
        last = visitor.post("/pegs/solver/run/", start=problem, target=target).text.splitlines()[-1]
        return "answered" if last.startswith('{"result"') else "busy"

    def hide_and_show() -> int:
        owner.post("/accounts/settings/", hidden="on")
        return owner.post("/accounts/settings/", shown="on").status

    def adopt() -> str:
        assert guest.sign_up(f"heir{games}", PASSWORD).path != "/accounts/signup/"
        return once_settled(site, "adopted")

    def delete() -> str:
        page = owner.post("/accounts/delete/", password=PASSWORD)
        assert "are deleted" in page.text
        return once_settled(site, "deleted")

    yield "Wrong sign-ins", each(lambda it: sign_in(it, f"n{randrange(10**9)}", "no")), seconds
    yield "Reopened sockets", [partial(flood, it, it.start_game()) for it in crowd(site)], seconds
    yield "Replays", each(lambda it: it.get(f"{long}replay/?move={steps - 9}").status), seconds
    yield "Exports", each(lambda it: it.get(f"{long}export.json").status), seconds
    yield "Reviews", each(partial(review, game=long)), seconds
    yield "Playing again", each(again), seconds
    other = Visitor(site.url, address=ELSEWHERE)
    checks: list[Call] = [partial(check, *pair) for pair in zip(askers, hard, strict=True)]
    puzzle = other.start_game(kind="pegs", puzzle="latin-cross")
    yield "Hard checks", [*checks, partial(check, other, puzzle, "elsewhere: ")], seconds
    yield "Peg solves", each(solve), seconds
    yield "games.json", [partial(download, owner, seconds)] * 6, 0
    yield "Hiding and showing", [hide_and_show] * 3, 0
    yield "Adopting a guest", [adopt], 0
    yield "Deleting an account", [delete], 0


_FILL = "from benchmarks.long_games import fill; fill"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=4, help="of each case that repeats")
    parser.add_argument("--only", default="", help="the cases whose title holds this")
    options, met = parser.parse_args(), []
    settings = {"KLONDIKE_RATE_LIMITS": "on", "KLONDIKE_TRUSTED_PROXIES": "127.0.0.1"}
    with TemporaryDirectory() as folder, Server(Path(folder), settings) as site:
        site.wait_for_solvers()
        print("Each game's solver:")
        chosen = (it for it in cases_of_every_game(site, options.seconds) if options.only in it[0])
        met += [measure(site, *case) for case in chosen]
        for steps, games in SIZES:
            print(f"A game of {steps:,} steps, and a history of {games:,} games of 80:")
            chosen = (
                it for it in cases(site, steps, games, options.seconds) if options.only in it[0]
            )
            met += [measure(site, *case) for case in chosen]
        if "Traceback" in site.log:
            raise SystemExit(site.log)
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
