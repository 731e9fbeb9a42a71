"""A line of play as the sequences that the engine searches, for use on a solver's thread."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import Error, connection

from games.history.line import Line
from games.refusals import CANNOT_SAVE, Code, RequestError

T = TypeVar("T")


class _OnDemand(Sequence[T]):
    def __init__(self, length: int, read: Callable[[int], T]) -> None:
        self._indices, self._read = range(length), read

    def __len__(self) -> int:
        return len(self._indices)

    def __getitem__(self, index: Any) -> Any:
        with reading():
            return self._read(self._indices[index])


@contextmanager
def reading() -> Iterator[None]:
    try:
        yield
    except Error as error:
        raise RequestError(Code.BUSY, CANNOT_SAVE) from error
    finally:
        # Or the search would keep a pooled connection from players.
        connection.close()


def positions(line: Line) -> Sequence[Any]:
    return _OnDemand(line.depth + 1, lambda depth: line.game.rules.load(line.at(depth).snapshot))


def moves(line: Line) -> Sequence[str]:
    return _OnDemand(line.depth, lambda depth: line.at(depth + 1).action)
