"""Training positions: they can be won, but the natural move, by the quick hints, loses them."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import reduce
from hashlib import sha256
from itertools import accumulate, count
from random import Random
from statistics import fmean

from engine.contract import Budget, Exercise, Hint, Json, Trainer, Verdict
from engine.freecell import rules
from engine.freecell.deal import set_up, shuffle
from engine.freecell.purposes import hint_for
from engine.freecell.quick_hint import best_plan
from engine.freecell.reasons import why_it_lost
from engine.freecell.review_words import TIPS
from engine.freecell.state import State

CELLS = (4, 4, 4, 4, 3, 2)
"""Mostly four, as natural play loses far fewer of those deals."""
MOST_DECISIONS = 4
LEAST_LOSING = 0.25
"""The share of a position's moves that must lose, so that the choice is a real one."""
POLLS = 8
"""A solve's effort is counted in polls of its budget, not in time, so a seed has one result."""


def plain_finish(state: State) -> tuple[str, ...]:
    """The moves by which natural play wins from here. None at all if it loses."""
    moves, end = _natural_play(state)
    return moves if end.won() else ()


def mine(randomness: Random) -> Exercise | None:
    """Lets natural play try a fresh deal, and looks at where it loses."""
    setup = shuffle(randomness, randomness.choice(CELLS))
    moves = _natural_play(set_up(setup))[0]
    states = list(accumulate(moves, rules.play, initial=set_up(setup)))
    trap = bisect_left(states, True, key=_is_lost) - 1
    if not 0 <= trap < len(moves):
        return None
    return _exercise(setup | {"moves": list(moves[:trap])}, states[trap])


def hint(start: State, solution: Sequence[str], state: State) -> Hint | None:
    """It keeps to one solution, so hints can't loop."""
    line = accumulate(solution[:-1], rules.play, initial=start)
    depths = {(at.columns, frozenset(at.cells)): depth for depth, at in enumerate(line)}
    if (depth := depths.get((state.columns, frozenset(state.cells)))) is not None:
        return hint_for(state, solution[depth:])
    return None


def _exercise(setup: Json, state: State) -> Exercise | None:
    from engine.freecell.solver.lines import short_win

    natural = best_plan(state)[:1]
    if not natural or not _is_lost(rules.play(state, natural[0])):
        return None
    losing = fmean(_is_lost(rules.play(state, move)) for move in rules.legal(state))
    if losing < LEAST_LOSING:
        return None
    win = short_win(state, _effort()).moves
    solution, decisions = _until_plain(state, win)
    if not (solution and why_it_lost(state, natural[0], solution)):
        return None
    name = sha256(repr(state).encode()).hexdigest()[:12]
    difficulty = (decisions - 1 + losing) / MOST_DECISIONS
    return Exercise({"id": name, **setup}, solution, decisions, difficulty)


def _until_plain(state: State, win: Sequence[str]) -> tuple[tuple[str, ...], int]:
    """The win, left to natural play as soon as that wins, and its choices until then."""
    decisions = 0
    for depth, move in enumerate(win, 1):
        decisions += move not in rules.safe_moves(state)
        if decisions > MOST_DECISIONS:
            break
        state = rules.play(state, move)
        if rest := plain_finish(state):
            return (*win[:depth], *rest), decisions
    return (), 0


def _natural_play(state: State) -> tuple[tuple[str, ...], State]:
    moves: tuple[str, ...] = ()
    while plan := best_plan(state):
        moves, state = moves + plan, reduce(rules.play, plan, state)
    return moves, state


def _is_lost(state: State) -> bool:
    from engine.freecell.solver.prover import decide

    return decide(state, _effort()) is Verdict.IMPOSSIBLE


def _effort() -> Budget:
    return Budget(POLLS, count().__next__)


TRAINING = Trainer[State](
    mine=mine,
    plain_finish=plain_finish,
    hint=hint,
    open_cards=lambda state: {},
    themes={kind: kind for kind in TIPS},
)
