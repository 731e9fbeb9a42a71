"""The quick worth of a position, which tells a search where to look first."""

from typing import NamedTuple

import numpy as np

from engine.cards import KING
from engine.compiled.jit import Ints
from engine.spider.state import COLUMNS


class Weights(NamedTuple):
    """What each thing adds to a position's worth. A line should gain less than about 1,500."""

    blocker: int = 0
    """A card on a face-up card of a lower rank."""
    turn: int = 0
    """One face-down card fewer."""
    cleared: int = 0
    """A column with no face-down card."""
    king: int = 0
    """A king as the first card of a column."""
    move: int = 0
    """Each move on the way."""
    crowd: int = 0
    """Each quadrupling of the visits to positions that differ only by moves that can be undone."""
    stray: int = 0
    """Each move that leaves alone the columns that the line has touched since its last gain."""
    bares_join: int = 0
    """To try it sooner: a move that uncovers a run which could then be joined."""
    bares_move: int = 0
    """The same, if that run could go to another suit, or take a run of another suit."""
    join: int = 0
    """A card on the next rank of its own suit, in a finished run too."""
    length: int = 0
    """A run of 13 cards. A shorter one gets a share, by the square of its length."""
    run: int = 0
    """A finished run."""
    empty: int = 0
    """The first empty column."""
    more_empty: int = 0
    """Each further one."""

    def filling(self) -> "Weights":
        """For the way to a draw: a search that prizes empty columns would never fill them."""
        return self._replace(empty=-2 * self.join, more_empty=-2 * self.join)

    def table(self) -> Ints:
        """The array that the kernels read, at the indexes below."""
        runs = [self.join * joins + self.length * joins**2 // 144 for joins in range(KING)]
        runs[-1] += self.run
        empties = [self.empty + self.more_empty * more for more in range(COLUMNS)]
        return np.array([*self[:RUN_OF], 0, *runs, 0, *empties], np.int64)


BLOCKER, TURN, CLEARED, FIRST_KING, MOVE, CROWD, STRAY, BARES_JOIN, BARES_MOVE, RUN_OF = range(10)
EMPTIES = RUN_OF + KING + 1

WEIGHTS = Weights(
    blocker=-3, turn=9, cleared=5, king=2, move=-2, crowd=-32, stray=-26, bares_join=28,
    bares_move=4, join=10, length=45, run=25, empty=17, more_empty=7,
)  # fmt: skip
"""For the hints and the solver. A card on another suit earns nothing: a reward makes both worse."""
