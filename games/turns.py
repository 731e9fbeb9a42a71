"""Costly work that a process does for one request at a time."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from engine.text import Text
from games.refusals import Code, RequestError


class Turns:
    """Lets one thread through at a time, going round the addresses that wait."""

    def __init__(self, most_an_address: int, most: int, crowded: Text) -> None:
        self._crowded = crowded
        self._most_an_address, self._most = most_an_address, most
        self._lock = threading.Lock()
        self._lines: dict[str, deque[threading.Event]] = {}
        """In the order of their turns. The head of the first line is the one let through."""

    def __len__(self) -> int:
        with self._lock:
            return sum(map(len, self._lines.values()))

    @contextmanager
    def take(self, address: str) -> Iterator[None]:
        """Raises `RequestError` rather than hold one more thread in a line that is full."""
        if not connection.in_atomic_block:
            # Back to the pool, or a dozen waiting requests would leave none for moves.
            connection.close()
        turn = threading.Event()
        with self._lock:
            waiting = sum(map(len, self._lines.values()))
            if waiting >= self._most or len(self._lines.get(address, ())) >= self._most_an_address:
                raise RequestError(Code.BUSY, self._crowded)
            self._lines.setdefault(address, deque()).append(turn)
            if not waiting:
                turn.set()
        turn.wait()
        try:
            yield
        finally:
            with self._lock:
                line = self._lines.pop(address)
                line.popleft()
                if line:
                    self._lines[address] = line
                if self._lines:
                    next(iter(self._lines.values()))[0].set()
