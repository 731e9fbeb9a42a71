"""A Spider position."""

from itertools import pairwise
from typing import NamedTuple

from engine.cards import KING, RANK, SUIT, Card

COLUMNS = 10
RUNS = 8
START_SCORE = 500
RUN_POINTS = 100


def fits(card: Card, under: Card) -> bool:
    """Whether the card may be put on the other, whatever their suits."""
    return RANK[under] == RANK[card] + 1


def joins(card: Card, under: Card) -> bool:
    """Whether the two cards would move together."""
    return fits(card, under) and SUIT[card] == SUIT[under]


class Column(NamedTuple):
    cards: tuple[Card, ...]
    """From the first dealt to the uncovered one."""
    hidden: int

    @property
    def face_up(self) -> tuple[Card, ...]:
        return self.cards[self.hidden :]

    @property
    def movable(self) -> int:
        """How many cards at the end can move together."""
        start = len(self.cards) - 1
        while start > self.hidden and joins(self.cards[start], self.cards[start - 1]):
            start -= 1
        return len(self.cards) - start if len(self.cards) > self.hidden else 0

    @property
    def ends_in_whole_run(self) -> bool:
        return self.movable == KING

    def runs(self) -> list[int]:
        """The length of each face-up run of one suit, the deepest first."""
        lengths: list[int] = []
        for under, card in pairwise(("", *self.face_up)):
            lengths.append(lengths.pop() + 1 if under and joins(card, under) else 1)
        return lengths

    def takes(self, card: Card) -> bool:
        return not self.cards or fits(card, self.cards[-1])

    def less(self, count: int) -> "Column":
        """The column without its last cards. A card that this uncovers is turned over."""
        left = self.cards[:-count]
        return Column(left, min(self.hidden, max(len(left) - 1, 0)))

    def plus(self, cards: tuple[Card, ...]) -> "Column":
        return Column(self.cards + cards, self.hidden)


class State(NamedTuple):
    suits: int
    columns: tuple[Column, ...]
    stock: tuple[Card, ...]
    """The next card to be dealt comes first, and goes on column 1."""
    finished: str = ""
    """The suit of each run that has left the table, in order, such as `SHS`."""
    played: int = 0
    """The moves and draws on the line that led here."""

    @property
    def draws_left(self) -> int:
        return len(self.stock) // COLUMNS

    def empty_columns(self) -> list[int]:
        return [index for index, column in enumerate(self.columns) if not column.cards]

    def can_draw(self) -> bool:
        sizes = [len(column.cards) for column in self.columns]
        return bool(self.stock) and (all(sizes) or sum(sizes) < COLUMNS)

    def won(self) -> bool:
        return len(self.finished) == RUNS

    def face_down(self) -> int:
        return sum(column.hidden for column in self.columns)

    def unseen(self) -> int:
        return len(self.stock) + self.face_down()

    def score(self) -> int:
        return max(0, START_SCORE - self.played + RUN_POINTS * len(self.finished))
