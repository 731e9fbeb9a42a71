"""Turning the search's moves into the real ones, with their draws and shifts of runs."""

from collections.abc import Sequence

from engine.cards import Card
from engine.klondike import rules
from engine.klondike.notation import DRAW, to_column, to_foundation
from engine.klondike.solver.masks import CARDS
from engine.klondike.solver.model import CARD, RISE
from engine.klondike.state import State


def next_step(state: State, move: int, later: Sequence[int] = ()) -> str:
    """The real move that plays `move` or, if something must come first, that."""
    card = CARDS[move & CARD]
    if card in state.stock or card in state.waste[:-1]:
        return DRAW
    if not move & RISE:
        return _to_a_column(state, card, later)
    for column in state.columns:
        if card in column.cards[:-1]:
            return _to_a_column(state, column.cards[column.cards.index(card) + 1], later)
    return to_foundation(card)


def _to_a_column(state: State, card: Card, later: Sequence[int]) -> str:
    spots = [index for index, column in enumerate(state.columns) if column.takes(card)]
    if len(spots) == 2 and state.columns[spots[0]].cards:
        # Spare the twin that rises first, or the run would have to shift off it.
        twins = [state.columns[index].cards[-1] for index in spots]
        for move in later:
            if move & RISE and CARDS[move & CARD] in twins:
                del spots[twins.index(CARDS[move & CARD])]
                break
    return to_column(card, spots[0])


def expand(state: State, plan: Sequence[int]) -> tuple[str, ...]:
    """The real moves of a winning plan, each one checked by the rules."""
    line: list[str] = []
    for index, move in enumerate(plan):
        if rules.automatic_finish(state):
            break
        card, later = CARDS[move & CARD], plan[index + 1 :]
        for _ in range(2 * len(state.stock + state.waste) + 2):
            line.append(next_step(state, move, later))
            state = rules.apply(state, line[-1])
            if line[-1].startswith(card):
                break
    for step in rules.automatic_finish(state):
        line.append(step)
        state = rules.apply(state, step)
    if not state.won():
        raise RuntimeError("The solver's plan does not win.")
    return tuple(line)
