"""Runs the protocol's database work off the event loop.

Channels' `database_sync_to_async` reconnects around every call and shares its one thread with
whatever else is synchronous. These threads serve sockets alone.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import Error, connection

from engine.text import Text
from games.refusals import Code, Refused

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_IS_POOLED = connection.vendor == "postgresql"
# SQLite has one writer, so more threads would only queue for its lock.
_THREADS = ThreadPoolExecutor(4 if _IS_POOLED else 1, "database")


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Raises `Refused` (busy) if the database fails; its transaction is rolled back."""

    def run() -> T:
        try:
            return work(*args, **kwargs)
        except Error as error:
            connection.close()
            logger.error("The database failed: %s", error)
            raise Refused(
                Code.BUSY, Text("The site can’t save just now. Your game is safe; try again soon.")
            ) from error
        finally:
            if _IS_POOLED:
                connection.close()

    return await asyncio.get_running_loop().run_in_executor(_THREADS, run)
