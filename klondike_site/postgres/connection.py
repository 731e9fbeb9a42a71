"""A connection that gives up on a silent server."""

from contextlib import suppress
from typing import Any

import psycopg

ANSWER_SECONDS = 4.0
CANCEL_SECONDS = 0.3


class TimedConnection(psycopg.Connection[Any]):
    """`statement_timeout` needs a server that runs, and keepalives a machine that doesn't."""

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or ANSWER_SECONDS)
        except psycopg.errors._WaitTimeout:
            # A statement that is only slow, or waits for a lock, would keep its place there.
            with suppress(psycopg.Error):
                self.cancel_safe(timeout=CANCEL_SECONDS)
            self.close()
            raise psycopg.OperationalError(f"no answer in {ANSWER_SECONDS:.0f} s") from None
