"""The cards that can go up by themselves, as the player has nothing to gain by keeping them."""

from engine.cards import RANK, RED, SUIT, Card, card_of
from engine.klondike import rules, scoring
from engine.klondike.notation import to_foundation
from engine.klondike.state import State


def safe_moves(state: State) -> list[str]:
    moves = []
    while cards := [card for card in _candidates(state) if _is_safe(state, card)]:
        moves.append(to_foundation(min(cards, key=lambda card: (RANK[card], SUIT[card]))))
        state = rules.apply(state, moves[-1])
    return moves


def _candidates(state: State) -> list[Card]:
    cards = [column.cards[-1] for column in state.columns if column.cards]
    # In draw 3, taking a waste card would regroup the threes.
    if state.waste and state.draw == 1 and not _earns_more_by_a_column(state, state.waste[-1]):
        cards.append(state.waste[-1])
    return cards


def _earns_more_by_a_column(state: State, card: Card) -> bool:
    pays = scoring.points_in(state).waste_to_column > 0
    return pays and any(column.takes(card) for column in state.columns)


def _is_safe(state: State, card: Card) -> bool:
    """Whether it can rise, and so can whatever might lie on it, and whatever might lie on that."""
    return state.foundation_takes(card) and all(
        height >= RANK[card] - (3 if RED[card_of(1, suit)] == RED[card] else 2)
        for suit, height in enumerate(state.foundations)
    )
