"""Throwaway sites under a meter."""

import asyncio
import resource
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

from benchmarks.server import Server, free_port, wait_until
from benchmarks.services import Postgres, Redis, hosted_settings
from klondike_site import paths

SETUPS = {"sqlite": "SQLite, one process", "postgres": "PostgreSQL and Redis, two processes"}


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
        for _ in range(60):
            before = self.cpu()
            await asyncio.sleep(3.5)
            if self.cpu() - before < 0.15:
                return


class Site(NamedTuple):
    server: Server
    meter: Meter
    services: Meter


@contextmanager
def running(setup: str, workers: int = 2) -> Iterator[Site]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server, services = Server(folder), Meter()
        if setup == "postgres":
            postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            server = Server(folder, hosted_settings(postgres, redis), workers=workers)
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
