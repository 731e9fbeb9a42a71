"""Reading many steps keeps the interpreter busy, so a process does it for one request at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.text import Text
from games import limits
from games.turns import Turns

CROWDED = Text("Too many replays are being read at once. Try again in a moment.")
SKIMMED_A_STEP = 100
"""This many steps read without their positions count as one."""

_TURNS = Turns(limits.WAITING_READS_AN_ADDRESS, limits.WAITING_READS, CROWDED)


@contextmanager
def long_read(address: str, steps: int) -> Iterator[None]:
    """Counts the steps against the address, and waits for its turn. Raises `RequestError`."""
    if steps:
        limits.REPLAYED_STEPS.spend(address, steps)
    with _TURNS.take(address):
        yield
