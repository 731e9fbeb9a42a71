"""One piece of work for a solver, and who it is for."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Generic, NamedTuple, TypeVar

from engine.contract import Budget
from engine.text import Text
from games import limits, metrics
from games.refusals import Code, RequestError

T = TypeVar("T")

FULL = Text("The solver is busy. Try again in a moment.")

_MUCH_MEMORY = threading.Lock()
"""Held by the one job in the process that may take more than the usual."""


class Owner(NamedTuple):
    name: str
    """Hints, reviews and solves share one turn and one allowance of time under this name."""
    address: str


def owner_of(player_id: int | None, address: str) -> Owner:
    return Owner(f"player-{player_id}" if player_id else f"address-{address}", address)


class Job(Generic[T]):
    def __init__(
        self,
        work: Callable[[Budget], T],
        owner: Owner,
        seconds: float,
        patience: float,
        settle: Callable[[float], None] = lambda used: None,
    ) -> None:
        """`patience` is how many seconds to wait for a thread; `settle` is told how long it ran."""
        self.owner = owner
        self._started: float | None = None
        self.budget = Budget(seconds, lambda: self.used, self._claim_memory)
        self._has_memory = False
        self.has_given_way = False
        self.future: Future[T] = Future()
        self.future.add_done_callback(self._note_if_cancelled)
        self._work, self._patience, self._settle = work, patience, settle
        metrics.solver_jobs.labels("waiting").inc()

    def _note_if_cancelled(self, future: Future[T]) -> None:
        if future.cancelled():
            metrics.solver_jobs.labels("waiting").dec()
            self._settle(0)

    @property
    def used(self) -> float:
        """Seconds since it got a thread."""
        return 0.0 if self._started is None else time.monotonic() - self._started

    def give_way(self) -> None:
        """Stops the solver for someone else's sake. The answer is then `busy`."""
        self.has_given_way = True
        self.budget.cancel()

    def _claim_memory(self, size: int) -> bool:
        if size <= limits.USUAL_SOLVER_MB * 1e6:
            return True
        if size > limits.LARGEST_SOLVER_MB * 1e6:
            return False
        self._has_memory = self._has_memory or _MUCH_MEMORY.acquire(blocking=False)
        if not self._has_memory:
            # Better than a weaker answer, which a review would keep.
            self.give_way()
        return self._has_memory

    def run(self, leave: Callable[[], None]) -> None:
        """Does the work on this thread.

        It calls `leave` and `settle` before giving the result, so that the next job finds room.
        """
        if not self.future.set_running_or_notify_cancel():
            leave()
            return
        self._started = time.monotonic()
        metrics.solver_jobs.labels("waiting").dec()
        try:
            try:
                with metrics.solver_jobs.labels("running").track_inprogress():
                    found = self._work(self.budget)
            finally:
                if self._has_memory:
                    _MUCH_MEMORY.release()
                leave()
                self._settle(self.used)
            if self.has_given_way:
                raise RequestError(Code.BUSY, FULL)
        except BaseException as error:
            self.future.set_exception(error)
        else:
            self.future.set_result(found)

    def wait(self) -> T:
        if not wait([self.future], self._patience).done and self.future.cancel():
            raise RequestError(Code.BUSY, FULL)
        return self.future.result()

    async def result(self) -> T:
        """Waits for the answer. Cancelling the task that awaits this stops the solver too."""
        outcome = asyncio.wrap_future(self.future)
        try:
            done, _ = await asyncio.wait([outcome], timeout=self._patience)
            if not done and self.future.cancel():
                raise RequestError(Code.BUSY, FULL)
            return await outcome
        except asyncio.CancelledError:
            self.budget.cancel()
            outcome.cancel()
            raise
