"""Training positions: they can be won, but natural play, by the quick hints, loses them."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import accumulate, count
from random import Random

from engine.contract import Budget, Exercise, Hint, Json, Trainer, Verdict
from engine.klondike import quick_hint, rules, view
from engine.klondike.circles import lie
from engine.klondike.deal import DRAWS, set_up, shuffle
from engine.klondike.notation import DRAW
from engine.klondike.state import State
from engine.text import Text

MOST_HIDDEN = 12
MOST_IN_THE_TALON = 16
MOST_DECISIONS = 3
MOST_TRIED = 60
"""Positions that the search for a short answer may look at."""
STARTS_APART = 5
POLLS = 4
"""A solve's effort is counted in polls of its budget, not in time, so a seed has one result."""

THEMES = {
    "left_buried": "left_buried",
    "wrong_twin": "wrong_twin",
    "too_soon": "wrong_twin",
    "wrong_king": "wrong_king",
    "sent_up": "sent_up",
    "kept_up": "sent_up",
    "covered": "covered",
    "pinned": "covered",
    "regrouped": "regrouped",
    "out_of_reach": "regrouped",
}

Moves = tuple[str, ...]


def plain_finish(state: State) -> Moves:
    """The moves by which natural play wins from here. None at all if it loses."""
    moves, states = _natural_play(state)
    return moves if states[-1].won() else ()


def mine(randomness: Random) -> Exercise | None:
    """Follows a fresh deal's win, and lets natural play take over at points late in it."""
    from engine.klondike.solver import solve

    setup = shuffle(randomness, randomness.choice(DRAWS))
    win = solve(set_up(setup), _effort()).moves
    line = list(accumulate(win, rules.apply, initial=set_up(setup)))
    late = [turn for turn, state in enumerate(line) if _is_short(state) and state.unseen()]
    for turn in late[::STARTS_APART]:
        moves, states = _natural_play(line[turn])
        if states[-1].won():
            return None
        trap = bisect_left(states, True, lo=1, key=_is_lost) - 1
        if trap < len(moves) and moves[trap] != DRAW:
            return _exercise(setup | {"moves": [*win[:turn], *moves[:trap]]}, states[trap])
    return None


def hint(start: State, solution: Sequence[str], state: State) -> Hint | None:
    """It keeps to one solution, so hints can't loop."""
    line = accumulate(solution, rules.apply, initial=start)
    next_move = {lie(at): move for at, move in zip(line, solution, strict=False)}
    if move := next_move.get(lie(state)):
        return Hint(move, Text("This is the next move of a solution."))
    if any(lie(later) in next_move for _, later in _by_drawing(state)):
        return Hint(DRAW, Text("This is the next move of a solution."))
    return None


def open_cards(state: State) -> Json:
    return view.secrets(state) | {"waste": list(state.waste)}


def _exercise(setup: Json, state: State) -> Exercise | None:
    if any(plain_finish(later) for _, later in _by_drawing(state)):
        return None  # Drawing alone would solve it.
    solution, decisions = _shortest_answer(state)
    if not solution:
        return None
    choices = [after for _, after in _choices(state)]
    losing = sum(map(_is_lost, choices)) / len(choices)
    difficulty = (decisions - 1 + losing + (state.draw == 3)) / (MOST_DECISIONS + 1)
    name = sha256(repr(state).encode()).hexdigest()[:12]
    return Exercise({"id": name, **setup}, solution, decisions, difficulty)


def _shortest_answer(start: State) -> tuple[Moves, int]:
    """A win, and how few choices it needs before the rest is plain."""
    seen = {lie(start)}
    level: list[tuple[Moves, State]] = [((), start)]
    for decisions in range(1, MOST_DECISIONS + 1):
        reached, level = level, []
        for before, state in reached:
            if _is_lost(state):
                continue
            for moves, after in _choices(state):
                if lie(after) in seen:
                    continue
                if rest := plain_finish(after):
                    return before + moves + rest, decisions
                if len(seen) >= MOST_TRIED:
                    return (), 0
                seen.add(lie(after))
                level.append((before + moves, after))
    return (), 0


def _choices(state: State) -> Iterator[tuple[Moves, State]]:
    """Each card move, with the draws that it needs first."""
    for move in rules.legal(state):
        if move != DRAW:
            yield (move,), rules.apply(state, move)
    tried = set(state.waste[-1:])
    for draws, later in _by_drawing(state):
        if later.waste and (card := later.waste[-1]) not in tried:
            tried.add(card)
            for move in rules.legal(later):
                if move.startswith(card):
                    yield (*draws, move), rules.apply(later, move)


def _by_drawing(state: State) -> Iterator[tuple[Moves, State]]:
    seen = {(len(state.waste), state.unturned)}
    while state.can_draw():
        state = rules.apply(state, DRAW)
        if (spot := (len(state.waste), state.unturned)) in seen:
            return
        yield (DRAW,) * len(seen), state
        seen.add(spot)


def _natural_play(state: State) -> tuple[Moves, list[State]]:
    moves: list[str] = []
    states = [state]
    while following := rules.automatic_finish(state) or _advised(state):
        for move in following:
            states.append(state := rules.apply(state, move))
        moves += following
    return tuple(moves), states


def _advised(state: State) -> list[str]:
    move = quick_hint.advise(state).move
    return [move] if move else []


def _is_short(state: State) -> bool:
    hidden = sum(column.hidden for column in state.columns)
    return hidden <= MOST_HIDDEN and len(state.stock + state.waste) <= MOST_IN_THE_TALON


def _is_lost(state: State) -> bool:
    from engine.klondike.solver import decide

    return decide(state, _effort()) is Verdict.IMPOSSIBLE


def _effort() -> Budget:
    return Budget(POLLS, count().__next__)


TRAINING = Trainer[State](
    mine=mine, plain_finish=plain_finish, hint=hint, open_cards=open_cards, themes=THEMES
)
