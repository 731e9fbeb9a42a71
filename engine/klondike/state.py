"""A Klondike position."""

from typing import NamedTuple

from engine.cards import DECK, KING, PARENTS, RANK, SUIT, Card


class Column(NamedTuple):
    cards: tuple[Card, ...]
    """From the first dealt to the uncovered one."""
    hidden: int

    @property
    def face_up(self) -> tuple[Card, ...]:
        return self.cards[self.hidden :]

    def takes(self, card: Card) -> bool:
        return self.cards[-1] in PARENTS[card] if self.cards else RANK[card] == KING


class State(NamedTuple):
    draw: int
    columns: tuple[Column, ...]
    foundations: tuple[int, ...]
    """The height of each, in the order of `SUITS`."""
    stock: tuple[Card, ...]
    """The next card to be turned comes first."""
    waste: tuple[Card, ...]
    """The playable card comes last."""
    score: int
    unturned: int
    """How many cards at the end of the stock have never been turned."""
    passes_left: int | None = None
    """In Vegas, how many more times the waste may be put back. None in a classic game."""

    @property
    def is_vegas(self) -> bool:
        return self.passes_left is not None

    def can_draw(self) -> bool:
        return bool(self.stock or (self.waste and self.passes_left != 0))

    def won(self) -> bool:
        return sum(self.foundations) == len(DECK)

    def unseen(self) -> int:
        return self.unturned + sum(column.hidden for column in self.columns)

    def foundation_takes(self, card: Card) -> bool:
        return self.foundations[SUIT[card]] == RANK[card] - 1

    def reachable(self) -> list[Card]:
        """The cards that drawing alone brings to the top of the waste, the soonest first."""
        cards = self.waste + self.stock
        this_pass = range(len(self.waste) or self.draw, len(cards), self.draw)
        later_passes = range(self.draw, len(cards), self.draw) if self.passes_left != 0 else ()
        indexes = dict.fromkeys([*this_pass, len(cards), *later_passes])
        return [cards[index - 1] for index in indexes if index]
