"""A bot's game, worked out when its race starts. It sees only the cards that a player would."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, NamedTuple

from engine.contract import Budget, Hint, Json, Rules
from games import actions
from games.models import Strength
from games.races.selectors.state import progress_in
from games.refusals import RequestError
from games.solving import POOL, Owner

THINKING_SECONDS = 3.0
MOST_MOVES = 500
GIVING_UP_SECONDS = 15

Script = list[list[Any]]


class Manner(NamedTuple):
    seconds: float
    """The median time over a move."""
    slips: float = 0
    """How often it overlooks the move that it would make, and plays the last legal one: a draw."""
    looks_ahead: bool = False


MANNERS = {
    Strength.EASY: Manner(5.5, slips=0.2),
    Strength.MEDIUM: Manner(2.6),
    Strength.HARD: Manner(1.3, looks_ahead=True),
}


def script_for(
    rules: Rules[Any], setup: Json, strength: str, randomness: Random, owner: Owner | None
) -> Script:
    """If the solver is busy, a bot that would look ahead plays by the baseline."""
    manner, state = MANNERS[Strength(strength)], rules.start(setup)

    def think(budget: Budget) -> Script:
        return play_out(rules, state, manner, partial(advise, rules, budget), randomness)

    if manner.looks_ahead:
        with suppress(RequestError):
            return POOL.submit(think, kind=rules.kind, seconds=THINKING_SECONDS, owner=owner).wait()
    return play_out(rules, state, manner, rules.quick_hint, randomness)


def advise(rules: Rules[Any], budget: Budget, state: Any) -> Hint | None:
    return rules.quick_hint(state) if budget.spent() else rules.solver().advise(state, budget)


def play_out(
    rules: Rules[Any],
    state: Any,
    manner: Manner,
    choose: Callable[[Any], Hint | None],
    randomness: Random,
) -> Script:
    script: Script = []
    second = 1.0

    def note(action: str) -> None:
        script.append([round(second, 2), action, *progress_in(rules.kind, rules.view(state))])

    while len(script) < MOST_MOVES and (hint := choose(state)) and hint.move:
        move = rules.legal(state)[-1] if randomness.random() < manner.slips else hint.move
        second += manner.seconds * randomness.lognormvariate(0, 0.45)
        state = rules.apply(state, move)
        note(move)
        for automatic in rules.automatic(state):
            state = rules.apply(state, automatic)
            note(automatic)
        if rules.won(state):
            return script
    second += GIVING_UP_SECONDS
    note(actions.RESIGN)
    return script
