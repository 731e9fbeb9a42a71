"""Going through a game move by move: its chances, its mistakes and its turns of luck."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypedDict

from engine.contract import Budget, OutOfBudget, Rules, S, Verdict
from engine.teaching import MISTAKE, Reason, Weighed
from engine.text import Text

TURN_OF_LUCK = 0.2
AS_GOOD = 0.05
"""An answer in a lesson may be this far under the better move."""


class Mistake(TypedDict):
    at: int
    chance: float
    better: list[str]
    better_chance: float
    aim: str | None
    reason: Reason | None


class Luck(TypedDict):
    at: int
    """The move that showed something."""
    chance: float
    """Once it was seen."""


class Coaching(TypedDict):
    """What is known of a game's first `len(chances)` moves, which are numbered from 1."""

    chances: list[float]
    mistakes: list[Mistake]
    luck: list[Luck]
    accuracy: float
    choices: int


def not_begun() -> Coaching:
    return Coaching(chances=[], mistakes=[], luck=[], accuracy=100.0, choices=0)


def carry_on(
    rules: Rules[S], state: S, moves: Iterable[str], found: Coaching, budget: Budget
) -> None:
    """Adds the moves that `found` lacks, from the opening `state`, until the budget ends."""
    coach = rules.solver().coach
    assert coach is not None
    just_showed = False
    for at, move in enumerate(moves, 1):
        if at > len(found["chances"]):
            try:
                _add(found, coach.weigh(state, move, budget), just_showed)
            except OutOfBudget:
                break
        before, state = state, rules.apply(state, move)
        just_showed = rules.unseen(state) < rules.unseen(before)


def _add(found: Coaching, weighed: Weighed, just_showed: bool) -> None:
    chances = found["chances"]
    if just_showed and abs(weighed.before - chances[-1]) >= TURN_OF_LUCK:
        found["luck"].append(Luck(at=len(chances), chance=round(weighed.before, 3)))
    chances.append(round(weighed.chance, 3))
    better = weighed.better
    found["choices"] += weighed.is_choice or better is not None
    if better is None:
        return
    found["accuracy"] *= 1 - (better.chance - weighed.chance)
    if better.chance - weighed.chance >= MISTAKE:
        found["mistakes"].append(
            Mistake(
                at=len(chances),
                chance=chances[-1],
                better=better.moves,
                better_chance=round(better.chance, 3),
                aim=better.aim,
                reason=better.reason,
            )
        )


def say_moves(rules: Rules[S], state: S, moves: Sequence[str]) -> Text:
    if rules.teacher is None:
        return Text("play %(move)s", move=moves[0])
    return rules.teacher.say_moves(state, moves)


def say_better(rules: Rules[S], state: S, mistake: Mistake) -> Text:
    teacher = rules.teacher
    if teacher and teacher.say_aim and mistake["aim"] is not None:
        return teacher.say_aim(mistake["aim"])
    better = say_moves(rules, state, mistake["better"])
    reason = mistake["reason"]
    # It isn't about the piece that the reason names, so its merit is in what it leaves undone.
    if rules.unseen(state) and reason and reason["piece"] not in " ".join(mistake["better"]):
        return Text("hold that move back, and %(better)s", better=better)
    return better


def say_reason(rules: Rules[S], state: S, move: str | None, reason: Reason | None) -> Text | None:
    return rules.teacher.say_reason(state, move, reason) if rules.teacher and reason else None


class Answer(NamedTuple):
    is_good: bool | None
    """None if the solver couldn't tell in time."""
    chance: float | None


def judge(rules: Rules[S], state: S, move: str, mistake: Mistake, budget: Budget) -> Answer:
    """A move that a player offers in place of their mistake, after any that prepared it."""
    solver = rules.solver()
    if solver.coach is None:
        verdict = solver.decide(rules.apply(state, move), budget)
        is_good = verdict is Verdict.SOLVABLE
        return Answer(None, None) if verdict is Verdict.UNKNOWN else Answer(is_good, float(is_good))
    try:
        chance = solver.coach.chance(state, move, budget)
    except OutOfBudget:
        return Answer(None, None)
    return Answer(chance >= mistake["better_chance"] - AS_GOOD, round(chance, 3))
