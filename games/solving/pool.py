"""Low-priority threads for the solvers: some that visitors share, and one that the site keeps."""

from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.core.cache import cache

from engine.contract import Budget
from engine.text import Text
from games import limits
from games.refusals import Code, RequestError
from games.solving.jobs import Job, Owner
from games.solving.sharing import SharedThreads

T = TypeVar("T")

SITE_WAIT_SECONDS = 5.0

_SITE = Owner("site", "site")


class SolverPool:
    def __init__(self) -> None:
        self.warm_kinds: set[str] = set()
        self._for_visitors = SharedThreads(settings.SOLVER_THREADS)
        self._for_site = SharedThreads(1)

    def is_idle(self) -> bool:
        """Whether the site's own thread is free, whatever visitors are asking."""
        return self._for_site.is_idle()

    def submit(
        self,
        work: Callable[[Budget], T],
        *,
        kind: str,
        seconds: float,
        owner: Owner | None,
        patience: float | None = None,
    ) -> Job[T]:
        """Queues a job, or raises `RequestError` if there is no room for it.

        `owner` is None for the site's own work. A visitor's job waits `patience` seconds for a
        thread, or else the usual time.
        """
        if kind not in self.warm_kinds:
            raise RequestError(Code.BUSY, Text("The solver is warming up. Try again in a moment."))
        if owner is None:
            job = Job(work, _SITE, seconds, SITE_WAIT_SECONDS)
            self._for_site.add(job)
            return job

        limits.SOLVER_MILLISECONDS.spend(owner.name)
        patience = patience or limits.SOLVER_WAIT_SECONDS
        turn = f"solving:{owner.name}"
        if not cache.add(turn, True, patience + seconds + 2):
            raise RequestError(Code.BUSY, Text("The solver is still on your last question."))

        def settle(used: float) -> None:
            cache.delete(turn)
            limits.SOLVER_MILLISECONDS.add(owner.name, int(used * 1000))

        job = Job(work, owner, seconds, patience, settle)
        self._for_visitors.add(job)
        return job

    def cancel_all(self) -> None:
        self._for_visitors.cancel_all()
        self._for_site.cancel_all()
