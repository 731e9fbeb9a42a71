"""A few low-priority threads, with a time budget for each job and a limit for each player."""

import asyncio
import contextlib
import os
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Generic, TypeVar

from django.conf import settings
from django.core.cache import cache

from engine.contract import Budget
from engine.text import Text
from games import limits
from games.refusals import Code, Refused

T = TypeVar("T")

QUEUE_LENGTH = 8
QUEUE_SECONDS = 0.3
"""How long a job may wait for a thread before the answer is `busy`."""

FULL = Text("The solver is busy. Try again in a moment.")


def owner_of(player_id: int) -> str:
    """Hints, reviews and solves share a player's turn and solver time under this name."""
    return f"player-{player_id}"


class Job(Generic[T]):
    def __init__(self, future: Future[T], budget: Budget) -> None:
        self.budget = budget
        self._future = future

    def wait(self) -> T:
        if not wait([self._future], QUEUE_SECONDS).done and self._future.cancel():
            raise Refused(Code.BUSY, FULL)
        return self._future.result()

    async def result(self) -> T:
        """Cancelling the task that awaits this stops the solver too."""
        try:
            outcome = asyncio.wrap_future(self._future)
            done, _ = await asyncio.wait([outcome], timeout=QUEUE_SECONDS)
            if not done and self._future.cancel():
                raise Refused(Code.BUSY, FULL)
            return await outcome
        except asyncio.CancelledError:
            self.budget.cancel()
            raise


class SolverPool:
    def __init__(self) -> None:
        self.warm_kinds: set[str] = set()
        self._threads = ThreadPoolExecutor(settings.SOLVER_THREADS, "solver", _lower_priority)
        self._budgets: set[Budget] = set()
        self._lock = threading.Lock()

    def is_idle(self) -> bool:
        return not self._budgets

    def submit(
        self, work: Callable[[Budget], T], *, kind: str, seconds: float, owner: str | None
    ) -> Job[T]:
        """Raises `Refused` rather than wait. `owner` is None for the site's own chores."""
        if kind not in self.warm_kinds:
            raise Refused(Code.BUSY, Text("The solver is warming up. Try again in a moment."))
        turn = f"solving:{owner}"
        if owner:
            limits.SOLVER_MILLISECONDS.spend(owner)
            if not cache.add(turn, True, seconds + 2):
                raise Refused(Code.BUSY, Text("The solver is still on your last question."))
        budget = Budget(seconds, time.monotonic)

        def release() -> None:
            with self._lock:
                self._budgets.discard(budget)
            if owner:
                cache.delete(turn)

        def run() -> T:
            started = time.monotonic()
            try:
                return work(budget)
            finally:
                # Before the result is out, so that the owner's next question finds its turn free.
                release()
                if owner:
                    limits.SOLVER_MILLISECONDS.add(owner, int((time.monotonic() - started) * 1000))

        with self._lock:
            is_full = len(self._budgets) >= settings.SOLVER_THREADS + QUEUE_LENGTH
            self._budgets.add(budget)
        if is_full:
            release()
            raise Refused(Code.BUSY, FULL)
        future = self._threads.submit(run)
        future.add_done_callback(lambda done: release() if done.cancelled() else None)
        return Job(future, budget)

    def cancel_all(self) -> None:
        with self._lock:
            for budget in self._budgets:
                budget.cancel()


def _lower_priority() -> None:
    # Only Linux gives each thread its own niceness.
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 10)
