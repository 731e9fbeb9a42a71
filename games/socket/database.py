"""Runs the protocol's database work off the event loop.

Channels' `database_sync_to_async` reconnects around every call and shares its one thread with
whatever else is synchronous. These threads serve sockets alone, and keep their connection from one
job to the next while jobs keep coming.

When the database keeps a job waiting and then fails it, the jobs behind it are refused at once, as
are new ones until it answers again. Otherwise each player would wait out all those ahead.
"""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from queue import Empty, SimpleQueue
from typing import Any, ParamSpec, TypeVar, cast

from django.db import Error, connection

from games.models import Deal
from games.refusals import CANNOT_SAVE, Code, RequestError
from games.services import storage

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_IS_POOLED = connection.vendor == "postgresql"
# SQLite has one writer, so more threads would only queue for its lock.
_THREAD_COUNT = 4 if _IS_POOLED else 1
# SQLite's answers go back in batches: an event loop that is woken for each one competes with the
# next job for the interpreter lock. A PostgreSQL job frees that lock while it waits on the network.
_ANSWERS_AT_ONCE = 1 if _IS_POOLED else 12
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
    has_stalled: bool = False

    def run(self) -> None:
        if self.answer.cancelled():
            return
        started = time.monotonic()
        try:
            self.result = self.work()
        except Error as error:
            storage.disconnect()
            logger.error("The database failed: %s", error)
            self.error = RequestError(Code.BUSY, CANNOT_SAVE)
            self.has_stalled = time.monotonic() - started > _STALL_SECONDS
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
    """Raises `RequestError` (busy) if the database fails; its transaction is rolled back.

    If the failure came during the commit, the work may have been saved all the same.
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


def _serve() -> None:
    done: list[_Job] = []
    while True:
        for job in _backlog():
            job.run()
            done.append(job)
            if len(done) == _ANSWERS_AT_ONCE or job.error:
                _hand_back(done)
            if job.has_stalled:
                _refuse_all_until_it_answers()
        _hand_back(done)


def _refuse_all_until_it_answers() -> None:
    while True:
        _stalled.set()
        waiting = list(_queued())
        for job in waiting:
            job.error = RequestError(Code.BUSY, CANNOT_SAVE)
        _hand_back(waiting)
        if storage.database_answers():
            break
        time.sleep(_PROBE_PAUSE_SECONDS)
    _stalled.clear()
    logger.info("The database answers again")


def _backlog() -> Iterator[_Job]:
    """Waits for a job, and ends when no more are queued."""
    yield _wait_for_job() if _IS_POOLED else _jobs.get()
    yield from _queued()


def _wait_for_job() -> _Job:
    try:
        job = _jobs.get(timeout=_IDLE_SECONDS)
    except Empty:
        storage.disconnect()
        return _jobs.get()
    with suppress(Error):
        cast(Any, connection).drop_dead_connection()
    return job


def _queued() -> Iterator[_Job]:
    with suppress(Empty):
        while True:
            yield _jobs.get_nowait()


def _hand_back(done: list[_Job]) -> None:
    for loop, jobs in groupby(done, lambda job: job.answer.get_loop()):
        with suppress(RuntimeError):  # That event loop has closed.
            loop.call_soon_threadsafe(_settle, list(jobs))
    done.clear()


def _settle(jobs: list[_Job]) -> None:
    for job in jobs:
        job.settle()
