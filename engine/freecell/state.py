"""A FreeCell position."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from engine.cards import DECK, KING, PARENTS, RANK, SUIT, Card, card_of

Column = tuple[Card, ...]
"""From the buried card to the uncovered one."""


class State(NamedTuple):
    columns: tuple[Column, ...]
    cells: tuple[Card | None, ...]
    """A card keeps its cell until it leaves, and a new one takes the first that is empty."""
    foundations: tuple[int, ...]
    """The height of each, in the order of `SUITS`."""

    @property
    def free(self) -> list[Card]:
        """The cards in cells."""
        return [card for card in self.cells if card]

    @property
    def empty_cells(self) -> int:
        return self.cells.count(None)

    @property
    def empty_columns(self) -> int:
        return self.columns.count(())

    def won(self) -> bool:
        return sum(self.foundations) == len(DECK)

    def uncovered(self) -> list[Card]:
        """The last card of each column, then the cards in cells."""
        return [column[-1] for column in self.columns if column] + self.free

    def cards(self) -> list[Card]:
        """Every card, wherever it lies."""
        up = [card for card in DECK if RANK[card] <= self.foundations[SUIT[card]]]
        return [card for pile in (*self.columns, self.free, up) for card in pile]

    def is_as_dealt(self) -> bool:
        """Whether the columns have the sizes of a new deal."""
        return list(map(len, self.columns)) == [7, 7, 7, 7, 6, 6, 6, 6]

    def fits(self, card: Card, index: int) -> bool:
        """Whether the column is empty, or ends in a card that this one may lie on."""
        return not self.columns[index] or self.columns[index][-1] in PARENTS[card]

    def wanted(self) -> list[Card]:
        """The next card of each foundation that isn't full."""
        return [card_of(up + 1, suit) for suit, up in enumerate(self.foundations) if up < KING]

    def foundation_takes(self, card: Card) -> bool:
        return self.foundations[SUIT[card]] == RANK[card] - 1

    def room(self, to_empty_column: bool = False) -> int:
        """How many cards can move as one. An empty destination is no help on the way."""
        return (self.empty_cells + 1) << (self.empty_columns - to_empty_column)

    def column_of(self, card: Card) -> int | None:
        for index, column in enumerate(self.columns):
            if card in column:
                return index
        return None

    def above(self, card: Card) -> Column:
        """The cards that lie on this one."""
        index = self.column_of(card)
        return () if index is None else self.columns[index][self.columns[index].index(card) + 1 :]

    def work_left(self) -> int:
        """Cards off the foundations, plus cards that lie out of order. No move raises it.

        So a move that lowers it is *progress*: no later moves can bring the position back.
        """
        return len(DECK) - sum(self.foundations) + sum(map(breaks, self.columns))

    def shape(self) -> tuple[frozenset[Column], frozenset[Card | None]]:
        """The same for positions that differ only in the order of their columns and cells."""
        return frozenset(self.columns), frozenset(self.cells)


def last_run(column: Column) -> Column:
    """The longest run that ends the column."""
    start = len(column) - 1
    while start > 0 and column[start - 1] in PARENTS[column[start]]:
        start -= 1
    return column[start:]


@lru_cache(maxsize=4096)
def breaks(column: Column) -> int:
    """How many cards of a column lie out of order: on a card that they could not be put on."""
    return sum(under not in PARENTS[card] for under, card in pairwise(column))
