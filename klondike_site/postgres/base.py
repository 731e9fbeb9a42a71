"""Django's PostgreSQL backend, with a cheaper check on pooled connections.

The pool's own check costs a round trip for each move, and sleeps for longer after each dead
connection that it finds, so requests would still fail once a restarted PostgreSQL was back.
"""

import selectors
from typing import Any

from django.db.backends.postgresql import base

_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        pool: Any = self.pool
        connection = super().get_new_connection(conn_params)
        for _ in range(pool.max_size if pool else 0):
            if not _has_hung_up(connection):
                break
            connection.close()
            pool.putconn(connection)
            connection = super().get_new_connection(conn_params)
        return connection

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        if autocommit and self.connection is None:
            # A transaction has lost its connection. Django would wait for a new one before it
            # reported that, only to set what each new one has anyway.
            self.autocommit = True
        else:
            super().set_autocommit(autocommit, *args, **kwargs)


def _has_hung_up(connection: Any) -> bool:
    """An idle connection has nothing to read, unless it is the server's goodbye."""
    with _Selector() as selector:
        selector.register(connection.fileno(), selectors.EVENT_READ)
        return bool(selector.select(0))
