"""Going through a game move by move: its chances, its mistakes and its turns of luck."""

from collections.abc import Iterable

from engine.contract import Budget, OutOfBudget, Rules, S, Weighed
from engine.review.findings import MISTAKE, Coaching, Luck, Mistake

TURN_OF_LUCK = 0.2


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
