"""Going through a game move by move: its chances, its mistakes and its turns of luck."""

from bisect import insort
from collections.abc import Sequence
from operator import itemgetter

from engine.contract import Budget, OutOfBudget, Overlooked, Reason, Rules, S, Weighed
from engine.review.findings import GIVEN_UP, MISTAKE, OVERLOOKED, Coaching, Luck, Mistake

TURN_OF_LUCK = 0.2


def not_begun() -> Coaching:
    return Coaching(chances=[], mistakes=[], luck=[], accuracy=100.0, choices=0)


def carry_on(
    rules: Rules[S],
    state: S,
    moves: Sequence[str],
    found: Coaching,
    budget: Budget,
    *,
    is_whole: bool = True,
) -> None:
    """Adds the moves that `found` lacks, from the opening `state`, until the budget ends.

    `is_whole` says that the game ended with the last of them.
    """
    coach = rules.solver().coach
    assert coach is not None
    just_showed, first, rested = False, 0, state
    for at, move in enumerate(moves, 1):
        is_idle = coach.is_idle(state, move)
        gives_up = is_idle and is_whole and at == len(moves)
        if at > len(found["chances"]):
            idle = moves[first : at - 1 + gives_up] if gives_up or not is_idle else ()
            try:
                weighed = coach.weigh(state, move, budget)
                passed = coach.overlooked(rested, idle, gives_up, budget) if idle else None
            except OutOfBudget:
                break
            _add(found, weighed, just_showed)
            if passed:
                _add_overlooked(found, passed, first + passed.after + 1, gives_up)
        before, state = state, rules.apply(state, move)
        just_showed = rules.unseen(state) < rules.unseen(before)
        if not is_idle:
            first, rested = at, state


def _add_overlooked(found: Coaching, passed: Overlooked, at: int, gives_up: bool) -> None:
    """Going round costs no chance, unless the player gives up: that costs all that was left."""
    chance = round(passed.chance, 3)
    found["choices"] += 1
    if gives_up:
        found["accuracy"] *= 1 - min(chance, found["chances"][-1])
    if all(mistake["at"] != at for mistake in found["mistakes"]):
        mistake = Mistake(
            at=at,
            chance=0 if gives_up else chance,
            better=passed.moves,
            better_chance=chance,
            aim=None,
            reason=Reason(kind=GIVEN_UP if gives_up else OVERLOOKED, piece=passed.piece),
        )
        insort(found["mistakes"], mistake, key=itemgetter("at"))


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
