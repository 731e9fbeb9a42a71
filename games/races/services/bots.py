"""A bot's game, worked out when its race starts. It sees only the cards that a player would."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

from engine.contract import Budget, Hint, Json, Rules
from engine.selfplay import position_of
from games import actions
from games.kinds import KINDS
from games.kinds.solving import Bot
from games.races.selectors.state import progress_in
from games.refusals import RequestError
from games.solving import POOL, Owner

MOST_MOVES = 500
GIVING_UP_SECONDS = 15

Script = list[list[Any]]


def script_for(
    rules: Rules[Any], setup: Json, strength: str, randomness: Random, owner: Owner | None
) -> Script:
    """Each of the bot's moves, with its time and the progress that it makes.

    While the solver is busy, a bot that would look ahead follows the quick hints. In a game that
    has none, the solver's refusal stands.
    """
    kind, state = KINDS[rules.kind], rules.start(setup)
    bot: Bot = getattr(kind.bots, strength)

    think = partial(look_ahead, rules, state, bot, randomness)
    if bot.looks_ahead:
        try:
            return POOL.submit(think, kind=kind.id, seconds=kind.budgets.bot, owner=owner).wait()
        except RequestError:
            if rules.quick_hint(state) is None:
                raise
    return play_out(rules, state, bot, rules.quick_hint, randomness)


def look_ahead(
    rules: Rules[Any], state: Any, bot: Bot, randomness: Random, budget: Budget
) -> Script:
    """The bot's game with the solver's help: its own plan, or else the hints."""
    if bot.plan and not budget.spent():
        return play_out(rules, state, bot, lambda _: None, randomness, bot.plan(state, randomness))
    return play_out(rules, state, bot, partial(advise, rules, budget), randomness)


def advise(rules: Rules[Any], budget: Budget, state: Any) -> Hint | None:
    if budget.spent():
        return rules.quick_hint(state)
    solver = rules.solver()
    return solver.advise_briefly(state) if solver.advise_briefly else solver.advise(state, budget)


def play_out(
    rules: Rules[Any],
    state: Any,
    bot: Bot,
    choose: Callable[[Any], Hint | None],
    randomness: Random,
    opening: Sequence[str] = (),
) -> Script:
    """Plays until it wins, and resigns when the hints end or lead it round in a circle."""
    script: Script = []
    second = 1.0
    since_slip: set[str] = set()
    plan = list(opening)

    def note(action: str) -> None:
        script.append([round(second, 2), action, *progress_in(rules.kind, rules.view(state))])

    while len(script) < MOST_MOVES and (plan := plan or _plan_of(choose(state))):
        move = plan.pop(0)
        if (position := position_of(rules, state)) in since_slip:
            break
        since_slip.add(position)
        if randomness.random() < bot.slips:
            move = bot.slip(randomness, rules.legal(state))
            since_slip.clear()
            plan = []
        if not (bot.sends_safe_cards and script and move in rules.safe_moves(state)):
            second += bot.seconds * randomness.lognormvariate(0, 0.45)
        unseen, state = rules.unseen(state), rules.apply(state, move)
        note(move)
        if rules.unseen(state) < unseen or rules.automatic(state):
            plan = []
        for automatic in rules.automatic(state):
            state = rules.apply(state, automatic)
            note(automatic)
        if rules.won(state):
            return script
    second += GIVING_UP_SECONDS
    note(actions.RESIGN)
    return script


def _plan_of(hint: Hint | None) -> list[str]:
    return list(hint.plan or [hint.move]) if hint and hint.move else []
