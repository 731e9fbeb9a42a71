"""Judging a move that a player tries instead of their mistake."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from engine.contract import Budget, OutOfBudget, Refusal, Rules, S, Verdict
from engine.review.exact import carried, replayed
from engine.review.findings import Mistake, is_overlooked

AS_GOOD = 0.05
"""A try may be this far under the better move's chance."""


class Judgement(NamedTuple):
    is_good: bool | None
    """None if the solver couldn't tell in time."""
    chance: float | None
    only_waits: bool = False
    """Whether it is turned down only because it puts the choice off."""


_NO_WIN = {Verdict.UNKNOWN: Judgement(None, None), Verdict.IMPOSSIBLE: Judgement(False, 0.0)}


def judge(rules: Rules[S], state: S, move: str, mistake: Mistake, budget: Budget) -> Judgement:
    """Whether the move is as good as the better one. `state` follows any that prepared it."""
    solver = rules.solver()
    if detour := mistake.get("detour"):
        after, depth = rules.apply(state, move), mistake["at"]
        answer = solver.solve(after, budget)
        if answer.verdict is not Verdict.SOLVABLE:
            return _NO_WIN[answer.verdict]
        wins = (
            replayed(rules, after, depth, answer.moves),
            carried(rules, after, depth, detour["line"], move),
        )
        # Where wins are only nearly shortest, it is enough to save most of what the move cost.
        most = detour["shorter"] + detour.get("cost", 0) // 3
        return Judgement(any(win and win.total <= most for win in wins), 1.0)
    if solver.coach is None:
        verdict = solver.decide(rules.apply(state, move), budget)
        return _NO_WIN.get(verdict, Judgement(True, 1.0))
    try:
        chance = solver.coach.chance(state, move, budget)
    except OutOfBudget:
        return Judgement(None, None)
    return Judgement(chance >= mistake["better_chance"] - AS_GOOD, round(chance, 3))


def puts_off(rules: Rules[S], state: S, move: str, played: str, mistake: Mistake) -> bool:
    """Whether a sound move leaves the choice still to make, and so is no answer.

    `played` is the mistake's own move.
    """
    if move == mistake["better"][-1]:
        return False
    if move in rules.safe_moves(state)[:1] and not is_overlooked(mistake):
        return True
    after = rules.apply(state, move)
    if rules.unseen(after) < rules.unseen(state):
        return bool(rules.teacher and rules.teacher.only_looks(state, move))
    if rules.solver().coach:
        return not is_overlooked(mistake) and _still_chooses(rules, after, played, mistake)
    here = rules.view(state)
    can_go_back = any(rules.view(rules.apply(after, back)) == here for back in rules.legal(after))
    return can_go_back and "detour" not in mistake and move not in mistake.get("plan", ())


def _still_chooses(rules: Rules[S], state: S, played: str, mistake: Mistake) -> bool:
    """Whether the mistake and the better move are both still open, and shut each other out."""
    legal = rules.legal(state)
    try:
        better = reduce(rules.apply, mistake["better"], state)
    except Refusal:
        return False
    return played in legal and played not in rules.legal(better)


def judge_line(
    rules: Rules[S], state: S, moves: Sequence[str], goal: Sequence[int]
) -> Judgement | None:
    """Whether the moves make a gain that was let go. None while they are on the way to it."""
    spotter = rules.solver().spotter
    assert spotter is not None
    is_reached = spotter.reaches(state, moves, goal)
    return None if is_reached is None else Judgement(is_reached, float(is_reached))
