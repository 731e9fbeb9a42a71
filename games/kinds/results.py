"""The order of results on one deal, for the daily, a challenge and a race alike."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.models import Game, Status


class Result(NamedTuple):
    status: str
    home: int
    hidden: int
    moves: int
    seconds: float
    assisted: bool = False

    @property
    def is_won(self) -> bool:
        return self.status == Status.WON


def result_of(game: Game) -> Result:
    """How a finished game ended."""
    home, hidden = game.home or 0, game.hidden or 0
    return Result(str(game.status), home, hidden, game.moves, game.seconds, game.assisted)


def order(result: Result, *, by_time: bool = False) -> tuple[float, float, float]:
    """A key that sorts every win first, then the losses by how far they came."""
    if result.is_won:
        return result.assisted, 0 if by_time else result.moves, result.seconds
    # Face-down cards are the fraction, so that they only break a tie on cards home.
    return 2 + result.assisted, result.hidden / 100 - result.home, result.moves


def places(keys: Sequence[Any]) -> list[int]:
    """Each key's place. Equal keys share one, and the next one is skipped."""
    in_order = sorted(keys)
    return [in_order.index(key) + 1 for key in keys]
