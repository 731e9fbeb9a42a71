"""Runs the protocol's database work off the event loop.

Channels' `database_sync_to_async` reconnects around every call and shares its one thread with
whatever else is synchronous. These threads serve sockets alone, and keep their connection from one
job to the next while jobs keep coming.

On SQLite, the jobs that wait together share one transaction, and so one flush of the disk. None is
answered before that. PostgreSQL shares flushes between connections by itself.

When the database keeps a job waiting and then fails it, the jobs behind it are refused at once, as
are new ones until it answers again. Otherwise each player would wait out all those ahead.
"""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from itertools import groupby, islice
from queue import Empty, SimpleQueue
from typing import Any, ParamSpec, TypeVar, cast

from django.db import Error, connection, transaction

from games.database import health
from games.models import Deal
from games.refusals import CANNOT_SAVE, Code, RequestError

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_IS_POOLED = connection.vendor == "postgresql"
# SQLite has one writer, so more threads would only queue for its lock.
_THREAD_COUNT = 4 if _IS_POOLED else 1
_JOBS_A_COMMIT = 1 if _IS_POOLED else 50
_LONG_COMMIT_SECONDS = 0.005
_REST_SHARE = 0.1
"""Of a long commit, for which SQLite's lock is then left free. Other processes only poll for it."""
_STALL_SECONDS = 1.0
"""A failure that took this long makes the other jobs wait too long."""
_PROBE_PAUSE_SECONDS = 0.2
_IDLE_SECONDS = 1.0
"""After this long without a job, a thread gives its connection back to the pool."""


@dataclass(slots=True)
class _Job:
    work: Callable[[], Any]
    answer: asyncio.Future[Any]
    result: Any = None
    error: BaseException | None = None

    def run(self) -> None:
        """Keeps the result or the error. Only the database's own failure is raised."""
        if self.answer.cancelled():
            return
        try:
            self.result = self.work()
        except Error:
            raise
        except BaseException as error:
            self.error = error

    def settle(self) -> None:
        if self.answer.cancelled():
            return
        if self.error is None:
            self.answer.set_result(self.result)
        else:
            self.answer.set_exception(self.error)


_jobs: SimpleQueue[_Job] = SimpleQueue()
_threads: list[threading.Thread] = []
_stalled = threading.Event()


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Returns what `work` does, once its changes are on the disk.

    Raises `RequestError` (busy) if the database fails; the transaction is then rolled back. If the
    failure came during the commit, the work may have been saved all the same.
    """
    if _stalled.is_set():
        raise RequestError(Code.BUSY, CANNOT_SAVE)
    while len(_threads) < _THREAD_COUNT:
        _threads.append(thread := threading.Thread(target=_serve, name="database", daemon=True))
        thread.start()
    answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    _jobs.put(_Job(lambda: work(*args, **kwargs), answer))
    return await answer


async def keep_sqlite_open() -> None:
    """Or each page, as its only user, would set up its log and tear it down again."""
    if not _IS_POOLED:
        with suppress(RequestError):
            await in_database(Deal.objects.exists)


async def close_connections() -> None:
    with suppress(RequestError):
        await in_database(transaction.on_commit, health.close_for_good)


def _serve() -> None:
    while True:
        jobs = [_wait_for_job() if _IS_POOLED else _jobs.get()]
        jobs += islice(_queued(), _JOBS_A_COMMIT - 1)
        started = time.monotonic()
        try:
            _commit_together(jobs)
        except Exception as error:
            health.disconnect()
            logger.error("The database failed: %s", error, exc_info=not isinstance(error, Error))
            _refuse(jobs)
            if time.monotonic() - started > _STALL_SECONDS:
                _refuse_all_until_it_answers()
        else:
            _hand_back(jobs)
            if not _IS_POOLED and (spell := time.monotonic() - started) > _LONG_COMMIT_SECONDS:
                time.sleep(_REST_SHARE * min(spell, _STALL_SECONDS))


def _commit_together(jobs: list[_Job]) -> None:
    with nullcontext() if _IS_POOLED else transaction.atomic():
        for job in jobs:
            job.run()
            # Or Django would roll back in silence, and every job be answered as if it were saved.
            if connection.needs_rollback:
                raise RuntimeError("a job has spoilt the transaction") from job.error


def _refuse(jobs: list[_Job]) -> None:
    for job in jobs:
        job.error = RequestError(Code.BUSY, CANNOT_SAVE)
    _hand_back(jobs)


def _refuse_all_until_it_answers() -> None:
    while True:
        _stalled.set()
        _refuse(list(_queued()))
        if health.database_answers():
            break
        time.sleep(_PROBE_PAUSE_SECONDS)
    _stalled.clear()
    logger.info("The database answers again")


def _wait_for_job() -> _Job:
    try:
        job = _jobs.get(timeout=_IDLE_SECONDS)
    except Empty:
        health.disconnect()
        return _jobs.get()
    with suppress(Error):
        cast(Any, connection).drop_dead_connection()
    return job


def _queued() -> Iterator[_Job]:
    with suppress(Empty):
        while True:
            yield _jobs.get_nowait()


def _hand_back(jobs: list[_Job]) -> None:
    for loop, own in groupby(jobs, lambda job: job.answer.get_loop()):
        with suppress(RuntimeError):  # That event loop has closed.
            loop.call_soon_threadsafe(_settle, list(own))


def _settle(jobs: list[_Job]) -> None:
    for job in jobs:
        job.settle()
