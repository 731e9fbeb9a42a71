from functools import cache
from statistics import mean

import pytest

from benchmarks.datasets import deals
from engine.klondike import RULES
from engine.klondike.notation import DRAW
from engine.klondike.solver import SOLVER
from engine.klondike.state import State
from tests.engine.klondike.solver.positions import along, visits_budget

Line = list[tuple[State, str]]
pytestmark = pytest.mark.parametrize("draw", [1, 3])


@cache
def solutions(draw: int) -> list[Line]:
    """Each move with the position that it is played from."""
    lines = []
    for start in map(RULES.start, deals(draw)[:100]):
        if moves := SOLVER.solve(start, visits_budget(100_000)).moves:
            lines.append(list(zip(along(start, moves), moves, strict=False)))
    return lines


def shifts_a_run(state: State, move: str) -> bool:
    return move[-1] != "F" and any(move[:2] in column.face_up[1:] for column in state.columns)


def test_no_position_comes_twice(draw: int) -> None:
    for line in solutions(draw):
        assert len({(state.columns, state.stock, state.waste) for state, _ in line}) == len(line)


def test_a_run_shifts_only_to_let_a_card_rise(draw: int) -> None:
    for line in solutions(draw):
        for index, (state, move) in enumerate(line):
            if shifts_a_run(state, move):
                pile = next(column.cards for column in state.columns if move[:2] in column.cards)
                assert line[index + 1][1] == f"{pile[pile.index(move[:2]) - 1]}-F"
    assert mean(sum(shifts_a_run(*step) for step in line) for line in solutions(draw)) < 2.5


def test_cards_seldom_come_back_from_the_foundations(draw: int) -> None:
    rises = [sum(move.endswith("-F") for _, move in line) for line in solutions(draw)]
    assert mean(rises) < 52.5


def test_the_stock_goes_round_few_times(draw: int) -> None:
    recycles = [
        sum(move == DRAW and not state.stock for state, move in line) for line in solutions(draw)
    ]
    assert mean(recycles) < {1: 1.5, 3: 3.0}[draw]


def test_a_solution_ends_as_the_automatic_finish_would(draw: int) -> None:
    for line in solutions(draw):
        for index, (state, _) in enumerate(line):
            if finish := RULES.automatic(state):
                assert [move for _, move in line[index:]] == finish
