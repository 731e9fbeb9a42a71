"""The cost of a move, the latency of a crowd, and where the site saturates.

    python -m benchmarks.load [sqlite] [postgres]

It starts its own servers on loopback. The bots share the machine, which should be otherwise idle.
"""

import argparse
import asyncio
import gc
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from socket import create_connection
from typing import NamedTuple

import psutil
import uvloop
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.load_bots import GAME_LENGTH, Bot, Tally
from benchmarks.server import Server, free_port, wait_until
from benchmarks.services import NotInstalled, Postgres, Redis, hosted_settings
from klondike_site import paths

SETUPS = {"sqlite": "SQLite, one process", "postgres": "PostgreSQL and Redis, two processes"}
PACE = 2.0
SOCKETS = 20
ROUNDS = 5
MESSAGES = 50
"""For each socket in a round."""
EARLY, LATE, WINDOW = 50, 5000, 50
SLOWEST = 0.1
STEP = 1.3
STEP_SECONDS = 8


class Meter:
    """The CPU and memory of some processes and their children."""

    def __init__(self, *roots: subprocess.Popen[bytes] | None) -> None:
        self._roots = [psutil.Process(root.pid) for root in roots if root]

    def _processes(self) -> list[psutil.Process]:
        return [each for root in self._roots for each in (root, *root.children(recursive=True))]

    def cpu(self) -> float:
        total = 0.0
        for process in self._processes():
            with suppress(OSError, psutil.NoSuchProcess):
                if sys.platform == "linux":
                    # The process's CPU clock: psutil's counts only hundredths of a second.
                    total += time.clock_gettime(~process.pid << 3 | 2)
                else:
                    total += sum(process.cpu_times()[:2])
        return total

    def megabytes(self) -> float:
        return sum(process.memory_info().rss for process in self._processes()) / 1e6

    async def cost(self, work: Sequence[Callable[[], Awaitable[None]]], times: int) -> float:
        """CPU seconds a call, when each of `work` is called that many times with no pause."""

        async def repeat(call: Callable[[], Awaitable[None]]) -> None:
            for _ in range(times):
                await call()

        before = self.cpu()
        await asyncio.gather(*map(repeat, work))
        return (self.cpu() - before) / (times * len(work))

    async def settle(self) -> None:
        """Waits out the site's chores, such as solving spare deals, which rest 3 s at a time."""
        for _ in range(10):
            before = self.cpu()
            await asyncio.sleep(3.5)
            if self.cpu() - before < 0.15:
                return


class Site(NamedTuple):
    server: Server
    meter: Meter
    services: Meter


@contextmanager
def running(setup: str) -> Iterator[Site]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server, services = Server(folder), Meter()
        if setup == "postgres":
            postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            server = Server(folder, hosted_settings(postgres, redis), workers=2)
            services = Meter(postgres.process, redis.process)
        stack.enter_context(server).wait_for_solvers()
        yield Site(server, Meter(server.process), services)
        if faults := [line for line in server.log.splitlines() if " ERROR " in line]:
            report("Errors in the log", f"{len(faults)}, first {faults[0]}")


@contextmanager
def running_echo() -> Iterator[tuple[str, Meter]]:
    port = free_port()
    command = [sys.executable, "-m", "benchmarks.load_echo", str(port)]

    def is_up() -> bool:
        create_connection(("127.0.0.1", port)).close()
        return True

    with subprocess.Popen(command, cwd=paths.ROOT) as process:
        try:
            wait_until(is_up, "the echo")
            yield f"ws://127.0.0.1:{port}/", Meter(process)
        finally:
            process.terminate()


def allow_many_sockets() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 12_000) if most > 0 else 10_240, most))


def report(name: str, figure: str) -> None:
    print(f"  {name:<26}{figure}", flush=True)


async def seat(site: Site, count: int) -> list[Bot]:
    bots = [Bot(site.server.url, seed) for seed in range(count)]
    for first in range(0, count, 3):
        await asyncio.gather(*(bot.deal() for bot in bots[first : first + 3]))
    return bots


async def leave(bots: list[Bot]) -> None:
    await asyncio.gather(*(bot.leave() for bot in bots))


async def move_against_echo(site: Site) -> None:
    def echoing(socket: ClientConnection) -> Callable[[], Awaitable[None]]:
        async def echo() -> None:
            await socket.send(json.dumps({"id": 7, "version": 7, "action": "9H-3"}))
            json.loads(await socket.recv())

        return echo

    bots = await seat(site, SOCKETS)
    await site.meter.settle()
    with running_echo() as (url, echo_meter):
        sockets = [await connect(url, proxy=None) for _ in range(SOCKETS)]
        echoes, moves, before = [], [], site.services.cpu()
        for _ in range(ROUNDS):
            echoes.append(await echo_meter.cost(list(map(echoing, sockets)), MESSAGES))
            moves.append(await site.meter.cost([bot.move for bot in bots], MESSAGES))
        behind = (site.services.cpu() - before) / (ROUNDS * SOCKETS * MESSAGES)
        await asyncio.gather(*(socket.close() for socket in sockets))
    await leave(bots)
    echo, move = statistics.median(echoes), statistics.median(moves)
    report("CPU for a move", f"{move * 1e3:.3f} ms, {move / echo:.1f} times {echo * 1e3:.3f} ms")
    if behind:
        report("  in PostgreSQL and Redis", f"{behind * 1e3:.3f} ms more")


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


async def measure(site: Site, players: int, seconds: float) -> None:
    await move_against_echo(site)
    await late_against_early(site)
    if not players:
        return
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("setups", nargs="*", metavar="sqlite|postgres", help="default: both")
    parser.add_argument("--players", type=int, default=1000, help="0 measures CPU alone")
    parser.add_argument("--seconds", type=float, default=20, help="default: %(default)s")
    arguments = parser.parse_args()
    if not set(arguments.setups) <= set(SETUPS):
        parser.error("a set-up is sqlite or postgres")
    if not (0 <= arguments.players <= 10_000 and 0 < arguments.seconds <= 3600):
        parser.error("--players goes up to 10,000, and --seconds to 3,600")
    allow_many_sockets()
    for setup in arguments.setups or SETUPS:
        print(f"{SETUPS[setup]} ({os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f})")
        try:
            with running(setup) as site:
                uvloop.run(measure(site, arguments.players, arguments.seconds))
        except NotInstalled as reason:
            report("Skipped", str(reason))


if __name__ == "__main__":
    main()
