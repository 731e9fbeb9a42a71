"""The cost of a move, the latency of a crowd, and where the site saturates.

    python -m benchmarks.load [moves] [sqlite] [postgres] [idle]

It starts its own servers on loopback. The bots share the machine, which should be otherwise idle.
"""

import argparse
import asyncio
import gc
import json
import os
import statistics
import time
from collections.abc import Awaitable, Callable
from functools import partial

import psutil
import uvloop
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.load_bots import GAME_LENGTH, Bot, Tally
from benchmarks.load_sites import (
    SETUPS,
    Meter,
    Site,
    allow_many_sockets,
    report,
    running,
    running_echo,
)
from benchmarks.server import Server
from benchmarks.services import NotInstalled

PARTS = {"moves": "CPU for a move", **SETUPS, "idle": "A process with no players, on PostgreSQL"}
PACE = 2.0
SOCKETS = 20
ROUNDS = 9
MESSAGES = 50
"""For each socket in a round."""
EARLY, LATE, WINDOW = 50, 5000, 50
SLOWEST = 0.1
STEP = 1.3
STEP_SECONDS = 8


async def seat(site: Site, count: int) -> list[Bot]:
    bots = [Bot(site.server.url, seed) for seed in range(count)]
    for first in range(0, count, 3):
        await asyncio.gather(*(bot.deal() for bot in bots[first : first + 3]))
    return bots


async def leave(bots: list[Bot]) -> None:
    await asyncio.gather(*(bot.leave() for bot in bots))


async def moves_against_echo(sqlite: Site, postgres: Site) -> None:
    """The three take turns, so that a change in the machine's speed hits them all."""

    def echoing(socket: ClientConnection) -> Callable[[], Awaitable[None]]:
        async def echo() -> None:
            await socket.send(json.dumps({"id": 7, "version": 7, "action": "9H-3"}))
            json.loads(await socket.recv())

        return echo

    here, there = await seat(sqlite, SOCKETS), await seat(postgres, SOCKETS)
    await asyncio.gather(sqlite.meter.settle(), postgres.meter.settle())
    rounds = []
    with running_echo() as (url, echo_meter):
        sockets = [await connect(url, proxy=None) for _ in range(SOCKETS)]
        for _ in range(ROUNDS):
            echo = await echo_meter.cost(list(map(echoing, sockets)), MESSAGES)
            alone = await sqlite.meter.cost([bot.move for bot in here], MESSAGES)
            before = postgres.services.cpu()
            site = await postgres.meter.cost([bot.move for bot in there], MESSAGES)
            behind = (postgres.services.cpu() - before) / (SOCKETS * MESSAGES)
            rounds.append((echo, alone, site, behind))
        await asyncio.gather(*(socket.close() for socket in sockets))
    await leave(here + there)
    echo, alone, site, behind = (
        1e3 * statistics.median(each) for each in zip(*rounds, strict=True)
    )
    report("A bare echo", f"{echo:.3f} ms")
    report("On SQLite", f"{alone:.3f} ms, {alone / echo:.1f} times the echo")
    report(
        "On PostgreSQL and Redis",
        f"{site:.3f} ms in the site and {behind:.3f} ms in them, "
        f"{(site + behind) / alone:.1f} times SQLite's",
    )


async def late_against_early(site: Site) -> None:
    """An old game and young ones take turns, so that a change in the machine's speed hits both."""

    def drawing(bot: Bot) -> Callable[[], Awaitable[None]]:
        # Draws and undos only: any other line of play could end before move 5,000.
        return lambda: bot.act("undo" if bot.board["version"] % 10 == 9 else "draw")

    old, *young = bots = await seat(site, 1 + ROUNDS)
    await site.meter.cost([drawing(old)], LATE - WINDOW // 2)
    await site.meter.cost(list(map(drawing, young)), EARLY - WINDOW // 2)
    early, late = [], []
    for bot in young:
        for _ in range(WINDOW // 10):
            early.append(await site.meter.cost([drawing(bot)], 10))
            late.append(await site.meter.cost([drawing(old)], 10))
    await leave(bots)
    ratio = statistics.median(late) / statistics.median(early)
    report(f"Move {LATE:,} / move {EARLY}", f"{ratio:.2f}")


async def crowd(site: Site, bots: list[Bot], seconds: float, pace: float) -> bool:
    """Returns whether the site kept up."""
    tally, start, before = Tally(), time.monotonic(), site.meter.cpu()
    own, machine = time.process_time() + before + site.services.cpu(), busy_seconds()
    playing = asyncio.gather(*(bot.play(start, start + seconds, pace, tally) for bot in bots))
    memory = 0.0
    while not playing.done():
        await asyncio.wait([playing], timeout=2)
        memory = max(memory, await asyncio.to_thread(site.meter.megabytes))
    await playing
    elapsed, after = time.monotonic() - start, site.meter.cpu()
    others = busy_seconds() - machine - (time.process_time() + after + site.services.cpu() - own)
    report(
        f"{len(bots) / pace:,.0f} moves a second",
        f"median {tally.percentile(0.5) * 1e3:.1f} ms, 99th {tally.percentile(0.99) * 1e3:.1f} ms, "
        f"{len(tally.errors)} errors, {tally.games} new games, {memory:.0f} MB, "
        f"{(after - before) / elapsed:.2f} cores (other programs: {max(0, others) / elapsed:.2f})",
    )
    for error in tally.errors[:3]:
        report("", error)
    return not tally.errors and tally.percentile(0.99) < SLOWEST


def busy_seconds() -> float:
    times = psutil.cpu_times()
    return times.user + times.nice + times.system


async def crowds(site: Site, players: int, seconds: float) -> None:
    await site.meter.settle()
    await late_against_early(site)
    bots = await seat(site, players)
    gc.freeze()  # Or the bots' own collections would count as the site's delay.
    print(f"  {players:,} players, each moving every {PACE:g} s for {seconds:g} s:")
    await crowd(site, bots, seconds, PACE)
    print(f"  The same, each also giving up and loading a new game every {GAME_LENGTH} moves:")
    for bot in bots:
        bot.grow_impatient()
    kept_up = await crowd(site, bots, seconds, PACE)
    factor, way = (STEP, "faster") if kept_up else (1 / STEP, "slower")
    print(f"  The same, {way} until the 99th percentile crosses {SLOWEST * 1e3:g} ms:")
    for step in range(1, 7):
        if await crowd(site, bots, STEP_SECONDS, PACE / factor**step) != kept_up:
            break
    await leave(bots)


async def beside_a_crowd(site: Site, idle: Meter, players: int, seconds: float) -> None:
    async def cores(during: Awaitable[object]) -> float:
        started, before = time.monotonic(), idle.cpu()
        await during
        return (idle.cpu() - before) / (time.monotonic() - started)

    await asyncio.gather(site.meter.settle(), idle.settle())
    rest = partial(asyncio.sleep, seconds)
    first = await cores(rest())
    bots = await seat(site, players)
    beside = await cores(crowd(site, bots, 2 * seconds, PACE))
    await leave(bots)
    await asyncio.gather(site.meter.settle(), idle.settle())
    alone = (first + await cores(rest())) / 2
    report("On an idle site", f"{alone * 1e3:.1f} ms of CPU a second")
    report("Beside the crowd", f"{beside * 1e3:.1f} ms, {beside / alone:.2f} times as much")


def measure(part: str, players: int, seconds: float) -> None:
    if part == "moves":
        with running("sqlite") as sqlite, running("postgres") as postgres:
            uvloop.run(moves_against_echo(sqlite, postgres))
    elif part == "idle":
        with (
            running("postgres", workers=1) as site,
            Server(site.server.folder, site.server.environment) as other,
        ):
            other.wait_for_solvers()
            uvloop.run(beside_a_crowd(site, Meter(other.process), players, seconds))
    else:
        with running(part) as site:
            uvloop.run(crowds(site, players, seconds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="|".join(PARTS), help="default: all")
    parser.add_argument("--players", type=int, default=1000, help="default: %(default)s")
    parser.add_argument("--seconds", type=float, default=20, help="default: %(default)s")
    arguments = parser.parse_args()
    if not set(arguments.parts) <= set(PARTS):
        parser.error(f"a part is one of {', '.join(PARTS)}")
    if not (0 < arguments.players <= 10_000 and 0 < arguments.seconds <= 3600):
        parser.error("--players goes from 1 to 10,000, and --seconds up to 3,600")
    allow_many_sockets()
    for part in arguments.parts or PARTS:
        print(f"{PARTS[part]} ({os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f})")
        try:
            measure(part, arguments.players, arguments.seconds)
        except NotInstalled as reason:
            report("Skipped", str(reason))


if __name__ == "__main__":
    main()
