"""Shares threads fairly: first between addresses, then between the players behind one.

Free threads go to anyone. When there are none, whoever has used least lately goes next, and a job
that has more than its share gives way.
"""

import contextlib
import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from games import limits
from games.refusals import Code, RequestError
from games.solving.jobs import FULL, Job, Owner

HALF_LIFE_SECONDS = 60.0
"""How fast past use is forgotten."""
LEAD_SECONDS = limits.SOLVE_SECONDS
"""How much more than another one may use before giving way: one whole solve."""
NICENESS = 10


class SharedThreads:
    def __init__(self, count: int) -> None:
        self._count = count
        self._threads = ThreadPoolExecutor(count, "solver", _lower_priority)
        self._running: list[Job[Any]] = []
        self._waiting: list[Job[Any]] = []
        self._past_use: dict[str, float] = {}
        """Seconds, by address and by owner's name."""
        self._faded_at = time.monotonic()
        self._lock = threading.Lock()

    def is_idle(self) -> bool:
        return not self._running

    def add(self, job: Job[Any]) -> None:
        with self._lock:
            self._tidy()
            queued = sum(other.owner.address == job.owner.address for other in self._waiting)
            if has_room := queued < limits.WAITING_JOBS_AN_ADDRESS:
                self._waiting.append(job)
                self._start_next()
                if job in self._waiting:
                    self._make_way_for(job.owner)
        if not has_room:
            job.future.cancel()
            raise RequestError(Code.BUSY, FULL)

    def cancel_all(self) -> None:
        with self._lock:
            for job in (*self._running, *self._waiting):
                job.budget.cancel()

    def _leave(self, job: Job[Any]) -> None:
        with self._lock:
            self._tidy()
            self._running.remove(job)
            for key in set(job.owner):
                self._past_use[key] = self._past_use.get(key, 0) + job.used
            self._start_next()

    def _start_next(self) -> None:
        if self._waiting and len(self._running) < self._count:
            job = min(self._waiting, key=lambda job: self._share(job.owner))
            self._waiting.remove(job)
            self._running.append(job)
            self._threads.submit(job.run, partial(self._leave, job))

    def _make_way_for(self, asker: Owner) -> None:
        running = [job for job in self._running if not job.has_given_way]
        if greedy := [job for job in running if self._is_far_ahead(job.owner, asker)]:
            max(greedy, key=lambda job: self._share(job.owner)).give_way()

    def _is_far_ahead(self, holder: Owner, asker: Owner) -> bool:
        if holder.address == asker.address:
            return self._use(holder.name) > self._use(asker.name) + LEAD_SECONDS
        more_threads = self._held_by(holder.address) - self._held_by(asker.address)
        lead = self._use(holder.address) - self._use(asker.address)
        return more_threads > 1 or (more_threads > 0 and lead > LEAD_SECONDS)

    def _share(self, owner: Owner) -> tuple[int, float, float]:
        return self._held_by(owner.address), self._past(owner.address), self._use(owner.name)

    def _held_by(self, address: str) -> int:
        return sum(job.owner.address == address and not job.has_given_way for job in self._running)

    def _past(self, key: str) -> float:
        return self._past_use.get(key, 0)

    def _use(self, key: str) -> float:
        return self._past(key) + sum(job.used for job in self._running if key in job.owner)

    def _tidy(self) -> None:
        """Drops the jobs that gave up waiting, and lets past use fade."""
        self._waiting = [job for job in self._waiting if not job.future.cancelled()]
        if (elapsed := time.monotonic() - self._faded_at) > 1:
            kept = 0.5 ** (elapsed / HALF_LIFE_SECONDS)
            self._past_use = {key: use * kept for key, use in self._past_use.items() if use > 0.01}
            self._faded_at += elapsed


def _lower_priority() -> None:
    # Only Linux gives each thread its own niceness.
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), NICENESS)
