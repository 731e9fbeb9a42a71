"""Whether a game can still make progress.

Progress is turning a card over, playing a waste card or raising a foundation. It may take runs
shifted and foundation cards brought back first, so this searches those preparations. A run can
always shift between the two cards that take it, so the search tracks only which cards are face
up and which head a column, not where each lies: a few dozen layouts instead of thousands.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.cards import CHILDREN, KING, PARENTS, RANK, SUIT, TWINS, Card, card_of
from engine.klondike.state import Column, State


class _Layout(NamedTuple):
    foundations: tuple[int, ...]
    face_up: frozenset[Card]
    heads: frozenset[Card]
    """The deepest face-up card of each column."""

    def can_uncover(self, card: Card) -> bool:
        """Whether this card or its twin is face up with nothing on it."""
        shown = len(self.face_up.intersection(TWINS[card]))
        return shown > 0 and shown > len(self.face_up.intersection(CHILDREN[card]) - self.heads)

    def fits(self, card: Card) -> bool:
        if RANK[card] == KING:
            return len(self.heads) < 7
        return self.can_uncover(PARENTS[card][0])

    def with_height(self, suit: int, height: int) -> tuple[int, ...]:
        return (*self.foundations[:suit], height, *self.foundations[suit + 1 :])

    def can_rise(self) -> Iterator[Card]:
        for suit, height in enumerate(self.foundations):
            if height < KING:
                card = card_of(height + 1, suit)
                if card in self.face_up and self.can_uncover(card):
                    yield card

    def preparations(self) -> Iterator["_Layout"]:
        for head in self.heads:
            if RANK[head] != KING and self.fits(head):
                yield self._replace(heads=self.heads - {head})
        for suit, height in enumerate(self.foundations):
            if height and self.fits(card := card_of(height, suit)):
                heads = self.heads | {card} if height == KING else self.heads
                yield _Layout(self.with_height(suit, height - 1), self.face_up | {card}, heads)
        for card in self.can_rise():
            foundations = self.with_height(SUIT[card], RANK[card])
            yield _Layout(foundations, self.face_up - {card}, self.heads - {card})


def is_stuck(state: State) -> bool:
    if state.unturned or state.won():
        return False
    playable = state.reachable()
    if any(map(state.foundation_takes, playable)):
        return False
    return _has_no_progress(state.columns, state.foundations, frozenset(playable))


@lru_cache(2048)  # A draw seldom changes the answer, and most moves are draws.
def _has_no_progress(
    columns: tuple[Column, ...], foundations: tuple[int, ...], playable: frozenset[Card]
) -> bool:
    wanted = [*playable, *(column.face_up[0] for column in columns if column.hidden)]
    first = _Layout(
        foundations,
        frozenset(card for column in columns for card in column.face_up),
        frozenset(column.face_up[0] for column in columns if column.cards),
    )
    seen, pending = {first}, [first]
    while pending:
        layout = pending.pop()
        if any(map(layout.fits, wanted)) or any(
            foundations[SUIT[card]] == RANK[card] - 1 for card in layout.can_rise()
        ):
            return False
        fresh = set(layout.preparations()) - seen
        seen |= fresh
        pending += fresh
    return True
