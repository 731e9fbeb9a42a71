"""Django's SQLite backend, with flushed commits, safe checkpoints and a queue for writers."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Connection, OperationalError
from typing import Any

from django.db.backends.sqlite3 import base

LOG_BYTES = 4 << 20
"""A write-ahead log that has grown past this is merged into the database."""
MERGE_PAUSE_SECONDS = 0.2
"""Between merges. While a backup reads, none can finish, and the log stays long."""
NOTABLE_WAIT_SECONDS = 0.1

_PRAGMAS = f"""
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA checkpoint_fullfsync = ON;
    PRAGMA wal_autocheckpoint = 0;
    PRAGMA journal_size_limit = {LOG_BYTES};
"""
"""macOS flushes the drive only with `fullfsync`. `_merge_log` makes the checkpoints."""


@dataclass
class _Writers:
    """Those of this process, on one file."""

    turn: threading.Lock = field(default_factory=threading.Lock)
    """SQLite's own waiters sleep and try again, for up to 100 ms after the lock is free."""
    merged_at: float = 0.0


_writers: defaultdict[str, _Writers] = defaultdict(_Writers)


class DatabaseWrapper(base.DatabaseWrapper):
    _turn: "threading.Lock | None" = None
    _has_less_time = False
    _file = ""
    """The database's real path, once connected. SQLite keeps the log beside it, not by a link."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._write_in_turn)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Connection:
        connection: Connection = super().get_new_connection(conn_params)
        connection.executescript(_PRAGMAS)
        self._file = connection.execute("PRAGMA database_list").fetchone()[2]
        return connection

    def _write_in_turn(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        """Runs a statement. One that takes the write lock first waits for its turn."""
        if self._turn or not sql.startswith(("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")):
            return execute(sql, *args)
        try:
            with self.wrap_database_errors:
                self._take_turn()
            return execute(sql, *args)
        finally:
            if not self.connection.in_transaction:
                self._end_turn()

    def _take_turn(self) -> None:
        name, patience = self._file, self.settings_dict["OPTIONS"]["timeout"]
        writers, started = _writers[name], time.monotonic()
        if not writers.turn.acquire(timeout=patience):
            raise OperationalError("database is locked")
        self._turn, now = writers.turn, time.monotonic()
        if now - started > NOTABLE_WAIT_SECONDS:
            self._has_less_time = True
            self._wait_at_most(patience - (now - started))
        if now > writers.merged_at + MERGE_PAUSE_SECONDS and _size(f"{name}-wal") > LOG_BYTES:
            self._merge_log()
            writers.merged_at = time.monotonic()

    def _end_turn(self) -> None:
        if turn := self._turn:
            self._turn = None
            turn.release()
            if self._has_less_time:
                self._has_less_time = False
                self._wait_at_most(self.settings_dict["OPTIONS"]["timeout"])

    def _wait_at_most(self, seconds: float) -> None:
        self.connection.execute(f"PRAGMA busy_timeout = {max(0, round(seconds * 1000))}")

    def _merge_log(self) -> None:
        """Checkpoints from a second connection, while this one keeps every writer out.

        Before 3.51.3, a checkpoint that meets another connection's commit can corrupt the database.
        SQLite's stricter kinds of checkpoint won't do: they go ahead if the write lock is busy.
        """
        with closing(self.get_new_connection(self.get_connection_params())) as other:
            self.connection.execute("BEGIN IMMEDIATE")
            try:
                other.execute("PRAGMA wal_checkpoint(PASSIVE)")
            finally:
                self.connection.rollback()

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]
        self._end_turn()

    def _rollback(self) -> None:
        super()._rollback()  # type: ignore[misc]
        self._end_turn()

    def _close(self) -> None:
        try:
            self._has_less_time = False
            super()._close()  # type: ignore[misc]
        finally:
            self._end_turn()


def _size(file: str) -> int:
    with suppress(FileNotFoundError):
        return Path(file).stat().st_size
    return 0
