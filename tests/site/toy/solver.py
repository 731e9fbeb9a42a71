"""An exact solver for Twins, and a trainer."""

from functools import lru_cache
from hashlib import sha256
from heapq import heappop, heappush
from itertools import count

from engine.contract import Answer, Exercise, Hint, Solver, Trainer, Verdict
from engine.text import Text
from tests.site.toy import rules

LEVELS = ("easy", "medium", "hard")


@lru_cache(maxsize=4096)
def shortest_win(start):
    """None if there is none. Each card must go up, so it tries the fewest other moves first."""
    order, seen = count(), set()
    waiting = [(0, 0, next(order), start, ())]
    while waiting:
        detours, _, _, state, line = heappop(waiting)
        if rules.won(state):
            return line
        if (position := tuple(sorted(state.columns))) not in seen:
            seen.add(position)
            for move in rules.legal(state):
                cost = (detours + (move[-1] != "F"), -len(line), next(order))
                heappush(waiting, (*cost, rules.after(state, move), (*line, move)))
    return None


def solve(state, budget):
    line = shortest_win(state)
    return Answer(Verdict.IMPOSSIBLE) if line is None else Answer(Verdict.SOLVABLE, line)


def advise(state, budget=None):
    if line := shortest_win(state):
        return Hint(line[0], Text("This is the next move of a solution."))
    return Hint(None, Text("No move wins from here."))


def grade(state):
    detours = len(shortest_win(state)) - sum(map(len, state.columns))
    return LEVELS[(detours > 2) + (detours > 4)]


def mine(randomness):
    """A position on the way to a win in which some other move loses."""
    setup = rules.shuffle(randomness, min(rules.COLUMNS))
    state = rules.set_up(setup)
    line = shortest_win(state) or ()
    for turn, move in enumerate(line):
        if any(shortest_win(rules.after(state, other)) is None for other in rules.legal(state)):
            name = sha256(repr(state).encode()).hexdigest()[:12]
            return Exercise({"id": name, **setup, "moves": list(line[:turn])}, line[turn:], 1, 0.5)
        state = rules.after(state, move)
    return None


SOLVER = Solver(
    solve=solve,
    decide=lambda state, budget: solve(state, budget).verdict,
    advise=advise,
    warm_up=lambda: None,
    grade=grade,
)
TRAINER = Trainer(
    mine=mine,
    plain_finish=rules.plain_finish,
    hint=lambda start, solution, state: advise(state),
    open_cards=lambda state: {},
)
