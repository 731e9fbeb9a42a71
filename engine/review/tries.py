"""Judging a move that a player tries instead of their mistake."""

from typing import NamedTuple

from engine.contract import Budget, OutOfBudget, Rules, S, Verdict
from engine.review.findings import Mistake

AS_GOOD = 0.05
"""A try may be this far under the better move's chance."""


class Judgement(NamedTuple):
    is_good: bool | None
    """None if the solver couldn't tell in time."""
    chance: float | None


def judge(rules: Rules[S], state: S, move: str, mistake: Mistake, budget: Budget) -> Judgement:
    """Whether the move is as good as the better one. `state` follows any that prepared it."""
    solver = rules.solver()
    if solver.coach is None:
        verdict = solver.decide(rules.apply(state, move), budget)
        is_good = verdict is Verdict.SOLVABLE
        return (
            Judgement(None, None)
            if verdict is Verdict.UNKNOWN
            else Judgement(is_good, float(is_good))
        )
    try:
        chance = solver.coach.chance(state, move, budget)
    except OutOfBudget:
        return Judgement(None, None)
    return Judgement(chance >= mistake["better_chance"] - AS_GOOD, round(chance, 3))
