"""Takes the detours out of a winning line.

Where cards are moved twice, it tries leaving them where they were, or sending them straight to
their second place. A change is kept if the line still comes to the same position.
"""

from collections.abc import Sequence
from itertools import accumulate

from engine.cards import RANK, Card
from engine.contract import Budget
from engine.spider import rules
from engine.spider.notation import DRAW, Move, split
from engine.spider.state import State

REACH = 40
"""How many moves later the changed line must have met the old one."""


def tidy(start: State, line: Sequence[str], budget: Budget) -> list[str]:
    """A line that ends as this one does, with as many detours gone as the budget allows."""
    moves, at = list(line), 0
    states = list(accumulate(moves, rules.apply, initial=start))
    while at < len(moves) and not budget.spent():
        if found := _shortcut(states[at : at + REACH + 1], moves[at : at + REACH]):
            replaced, shorter = found
            moves[at : at + replaced] = shorter
            states[at : at + replaced + 1] = accumulate(shorter, rules.apply, initial=states[at])
            at = max(at - 2, 0)
        else:
            at += 1
    return moves


def _shortcut(states: list[State], moves: list[str]) -> tuple[int, list[str]] | None:
    """How many of the first moves a shorter line can replace, and that line."""
    if moves[0] == DRAW:
        return None
    first = split(moves[0])
    card, places = _card_moved(states[0], first), [first.source]
    for state, text in zip(states[1:], moves[1:], strict=False):
        move = None if text == DRAW else split(text)
        if move and move.source == first.target and _card_moved(state, move) == card:
            places.append(move.target)
            break
    for place in dict.fromkeys(places):
        if found := _replay(states, moves, first.target, place):
            return found
    return None


def _replay(
    states: list[State], moves: list[str], old: int, new: int
) -> tuple[int, list[str]] | None:
    """Plays the moves with the first one's cards in the new column, in place of the old."""
    state, line = states[0], []
    for done, (before, text) in enumerate(zip(states, moves, strict=False), 1):
        if text == DRAW:
            if not state.can_draw():
                return None
            state = rules.apply(state, DRAW)
            line.append(DRAW)
        else:
            source, _, target = was = split(text)
            ways = [(source, target)] if done > 1 else []
            ways.append((new if source == old else source, new if target == old else target))
            card = _card_moved(before, was)
            if move := next(filter(None, (_move(state, card, *way) for way in ways)), None):
                state = rules.play(state, move)
                line.append(str(move))
            elif ways[-1][0] != ways[-1][1]:
                return None
        if state.columns == states[done].columns:
            return (done, line) if len(line) < done else None
    return None


def _card_moved(state: State, move: Move) -> Card:
    return state.columns[move.source].cards[-move.size]


def _move(state: State, card: Card, source: int, target: int) -> Move | None:
    """The legal move of that card between those columns, if there is one."""
    column = state.columns[source]
    if source == target or not column.cards or not state.columns[target].takes(card):
        return None
    size = RANK[card] - RANK[column.cards[-1]] + 1
    is_free = 0 < size <= column.movable and column.cards[-size] == card
    return Move(source, size, target) if is_free else None
