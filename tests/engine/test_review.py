from itertools import count

import pytest

from engine.contract import Budget, Verdict
from engine.review.loss import Bounds, narrow


def search(length, lost_from, stubborn=(), known=Bounds(None, None)):  # noqa: B008
    asked = []

    def decide(position, budget):
        asked.append(position)
        if position in stubborn:
            return Verdict.UNKNOWN
        return Verdict.SOLVABLE if position < lost_from else Verdict.IMPOSSIBLE

    ticks = count()
    return narrow(decide, range(length), Budget(200, lambda: next(ticks)), known), asked


@pytest.mark.parametrize("lost_from", [1, 2, 75, 149, 150])
def test_it_bisects_to_the_losing_move(lost_from):
    bounds, asked = search(151, lost_from)
    assert bounds == (lost_from - 1, lost_from)
    assert len(asked) <= 9


def test_a_line_lost_from_the_start_or_never():
    assert search(151, 0) == ((None, 0), [0])
    assert search(151, 999)[0] == (150, None)
    assert search(1, 999)[0] == (0, None)


def test_stubborn_positions_away_from_the_losing_move_do_not_matter():
    assert search(151, 120, stubborn=range(80))[0] == (119, 120)


def test_stubborn_positions_at_the_losing_move_leave_honest_bounds():
    assert search(151, 50, stubborn=(49, 50))[0] == (48, 51)
    assert search(151, 50, stubborn=range(151))[0] == (None, None)


@pytest.mark.parametrize("hardest", [0.3, 0.9, 1.5, 3, 5])
def test_a_hard_lost_deal_costs_little_more_than_its_one_proof(hardest):
    now = 0.0

    def decide(position, budget):
        nonlocal now
        needed, left = hardest * 0.8**position, budget.left()
        now += min(needed, left)
        return Verdict.IMPOSSIBLE if needed <= left else Verdict.UNKNOWN

    assert narrow(decide, range(70), Budget(60, lambda: now), Bounds(None, None)) == (None, 0)
    assert now < hardest + 2.5
