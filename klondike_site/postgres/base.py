"""Django's PostgreSQL backend, with prepared statements and a cheaper check on connections.

The pool's own check costs a round trip for each move, and sleeps for longer after each dead
connection that it finds, so requests would still fail once a restarted PostgreSQL was back.
"""

import selectors
from typing import Any
from weakref import WeakKeyDictionary

import psycopg
from django.db.backends.postgresql import base

_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)

_is_direct: WeakKeyDictionary[Any, bool] = WeakKeyDictionary()
"""For each connection, whether it keeps one session. Through PgBouncer it may not."""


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

    def execute_prepared(self, sql: str, values: list[Any]) -> int:
        """Returns the number of rows. Planning would cost PostgreSQL more than running it does."""
        self.ensure_connection()
        connection = self.connection
        with self.wrap_database_errors, psycopg.Cursor(connection) as cursor:
            if connection not in _is_direct:
                # A pooler gives its clients made-up process ids.
                found = cursor.execute("SELECT pg_backend_pid()", prepare=False).fetchone()
                _is_direct[connection] = found == (connection.info.backend_pid,)
                if _is_direct[connection]:
                    connection.prepare_threshold = 0
            return cursor.execute(sql, values).rowcount

    def drop_dead_connection(self) -> None:
        """For a thread that keeps its connection from one job to the next."""
        if self.connection is not None and _has_hung_up(self.connection):
            self.connection.close()
            self.close()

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
