"""Password hashes take 100 MB each, so a process makes one at a time, and addresses take turns."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.db import connection

from engine.text import Text
from games.refusals import Code, Refused

WAITING_AN_ADDRESS = 50
"""Room for a whole class to press the button together."""
WAITING = 250

CROWDED = Text("Too many people are signing in at once. Try again in a moment.")

asker: ContextVar[str] = ContextVar("asker", default="")
"""The address of the request being served."""


class Turns:
    """Lets one thread through at a time, going round the addresses that wait."""

    def __init__(self, most_an_address: int, most: int) -> None:
        self._most_an_address, self._most = most_an_address, most
        self._lock = threading.Lock()
        self._lines: dict[str, deque[threading.Event]] = {}
        """In the order of their turns. The head of the first line is the one let through."""

    def __len__(self) -> int:
        with self._lock:
            return sum(map(len, self._lines.values()))

    @contextmanager
    def take(self, address: str) -> Iterator[None]:
        """Raises `Refused` rather than hold one more thread in a line that is full."""
        turn = threading.Event()
        with self._lock:
            waiting = sum(map(len, self._lines.values()))
            if waiting >= self._most or len(self._lines.get(address, ())) >= self._most_an_address:
                raise Refused(Code.BUSY, CROWDED)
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


TURNS = Turns(WAITING_AN_ADDRESS, WAITING)


class QueuedArgon2(Argon2PasswordHasher):
    """Django's own hashes. Every check or change of a password comes through here."""

    def encode(self, password: str, salt: str) -> str:
        with _turn():
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _turn():
            return super().verify(password, encoded)


@contextmanager
def _turn() -> Iterator[None]:
    if not connection.in_atomic_block:
        # Back to the pool, or a dozen waiting sign-ins would leave none for moves.
        connection.close()
    with TURNS.take(asker.get()):
        yield
