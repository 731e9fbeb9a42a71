"""Runs the protocol's database work off the event loop.

Channels' `database_sync_to_async` reconnects around every call and shares its one thread with
whatever else is synchronous. These threads serve sockets alone, and get cheaper with a backlog.
"""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any, ParamSpec, TypeVar

from django.db import Error, connection

from games.refusals import CANNOT_SAVE, Code, Refused

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_IS_POOLED = connection.vendor == "postgresql"
# SQLite has one writer, so more threads would only queue for its lock.
_THREAD_COUNT = 4 if _IS_POOLED else 1
# Woken after each job, the event loop would fight the next one for the interpreter lock at every
# call into SQLite. With PostgreSQL, it runs while the job waits on the network.
_ANSWERS_AT_ONCE = 1 if _IS_POOLED else 12


@dataclass(slots=True)
class _Job:
    work: Callable[[], Any]
    answer: asyncio.Future[Any]
    result: Any = None
    error: BaseException | None = None

    def run(self) -> None:
        if self.answer.cancelled():
            return
        try:
            self.result = self.work()
        except Error as error:
            _disconnect()
            logger.error("The database failed: %s", error)
            self.error = Refused(Code.BUSY, CANNOT_SAVE)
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


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Raises `Refused` (busy) if the database fails; its transaction is rolled back."""
    while len(_threads) < _THREAD_COUNT:
        _threads.append(thread := threading.Thread(target=_serve, name="database", daemon=True))
        thread.start()
    answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    _jobs.put(_Job(lambda: work(*args, **kwargs), answer))
    return await answer


def _serve() -> None:
    done: list[_Job] = []
    while True:
        for job in _backlog():
            job.run()
            done.append(job)
            if len(done) == _ANSWERS_AT_ONCE or job.error:
                _hand_back(done)
        _hand_back(done)
        if _IS_POOLED:
            _disconnect()


def _backlog() -> Iterator[_Job]:
    """Waits for a job, and ends when no more are queued."""
    yield _jobs.get()
    with suppress(Empty):
        while True:
            yield _jobs.get_nowait()


def _hand_back(done: list[_Job]) -> None:
    for job in done:
        with suppress(RuntimeError):  # Its event loop has closed.
            job.answer.get_loop().call_soon_threadsafe(job.settle)
    done.clear()


def _disconnect() -> None:
    with suppress(Error):
        connection.close()
