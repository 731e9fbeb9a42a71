"""Weighing a move against the others, on seen cards alone. See docs/coach.md.

One sample of layouts finds a suspect and its best rival. A second, larger one convicts: there a
layout counts against the move only if it is proven lost after it, and won after the rival.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import accumulate
from math import sqrt

import numpy as np

from engine.contract import Better, Budget, Coach, Overlooked, Reason, Weighed
from engine.klondike import circles, rules
from engine.klondike.notation import DRAW, split
from engine.klondike.solver import reasons
from engine.klondike.solver.expand import next_step
from engine.klondike.solver.guessing import TURN, blinded, unseen_cards, unseen_indexes
from engine.klondike.solver.layouts import (
    Flags,
    Layouts,
    Play,
    Results,
    effort,
    is_enumerated,
    sampled,
    swapped,
)
from engine.klondike.solver.masks import CARDS, INDEX, indexes
from engine.klondike.solver.model import BENEATH, CARD, RISE, Position, encode, legal, play
from engine.klondike.solver.options import options
from engine.klondike.solver.pruning import forced_rises
from engine.klondike.solver.sampling import Option
from engine.klondike.state import State
from engine.review.findings import MISTAKE

FIRST, SECOND = 1, 2
SAMPLES = {FIRST: 160, SECOND: 384}
VEGAS_SAMPLES = {FIRST: 64, SECOND: 256}
"""Fewer, as a Vegas layout takes about five times the work."""
QUICK = ((300, 0), *effort(2_000, probes=2, probe_visits=300))
CAREFUL = effort(12_000, probes=4, probe_visits=600)
HARDER = effort(40_000, probes=4, probe_visits=1_500)
STUBBORN = effort(400_000, probes=8, probe_visits=1_500)
FEW_LAYOUTS = 6
"""With no more than this, each one gets the most effort."""
SUSPECT = 0.06
NOISE = 3.0
"""In standard deviations."""
RIVAL_HEAD_START = 0.5
"""As a share of its own lead."""
HEAD_STARTS_A_CHANCE = 256
LAST_RESORT = -10
"""The head start of a move that no hint would choose."""


def weigh(state: State, move: str, budget: Budget) -> Weighed:
    state = blinded(state)
    first = _layouts(state, FIRST, budget)
    played = _as_play(state, first.at, move)
    choices = _choices(state, first)
    known = _known(_question(state, first, played))
    if not known:
        known.append(_weigh(state, move, first, played, choices, budget))
    found = known[0]
    return found._replace(is_choice=len(choices) > 1 and found.before > 0 and played.move != TURN)


def _layouts(state: State, sample: int, budget: Budget) -> Layouts:
    size = (VEGAS_SAMPLES if state.is_vegas else SAMPLES)[sample]
    return Layouts(state, sampled(state, size, seed=sample), budget)


def _question(state: State, first: Layouts, played: Play) -> object:
    """Draws and shifts that change nothing for the search all ask the same."""
    if played != Play(first.at):
        return state, played
    hidden = tuple(column.hidden for column in state.columns)
    return first.deal.tobytes(), first.at, hidden, state.unturned


@lru_cache(maxsize=64)
def _known(question: object) -> list[Weighed]:
    """A holder for the answer, which stays empty if the budget ends first."""
    return []


def _weigh(
    state: State, move: str, first: Layouts, played: Play, choices: list[Option], budget: Budget
) -> Weighed:
    own = _solve(first, played)
    before = own if _is_harmless(first, played) else _solve(first, Play(first.at), own.loses)
    at_stake = before.wins & own.loses
    plain = Weighed(_share(own), min(1.0, _share(own) + float(at_stake.mean())), is_choice=False)
    if at_stake.mean() < SUSPECT:
        return plain
    rival = _best_rival(state, first, played, choices, own, at_stake)
    if rival is None:
        return plain
    second = _layouts(state, SECOND, budget)
    return _convict(state, move, second, played, rival) or plain


def _as_play(state: State, at: Position, move: str) -> Play:
    if move == DRAW:
        return Play(at._replace(key=encode(rules.apply(state, DRAW))[1].key))
    card, column = split(move)
    if column is None:
        return Play(at, INDEX[card] + RISE)
    only_shifts = (at.shown & ~at.bases) >> INDEX[card] & 1
    return Play(at) if only_shifts else Play(at, INDEX[card])


def _play_of(state: State, at: Position, option: int) -> Play:
    return _as_play(state, at, DRAW) if option == TURN else Play(at, option)


def _is_harmless(layouts: Layouts, played: Play) -> bool:
    if played.move == TURN:
        return played.at == layouts.at
    bit = 1 << (played.move & CARD)
    return bool(played.move & RISE and forced_rises(layouts.deal, layouts.at, bit))


def _choices(state: State, layouts: Layouts) -> list[Option]:
    """The moves that make progress. With nothing left to guess, any other may be the way."""
    found = options(state, layouts.deal, layouts.at)
    if state.unseen() <= 1 and not state.unturned:
        listed = {option.move for option in found}
        found += [
            Option(move, LAST_RESORT) for move in _moves(layouts, layouts.at) if move not in listed
        ]
    return found


def _moves(layouts: Layouts, at: Position) -> list[int]:
    to_column, rising = legal(layouts.deal, at)
    return [*indexes(to_column), *(card + RISE for card in indexes(rising))]


def _solve(layouts: Layouts, played: Play, among: Flags | None = None) -> Results:
    results = layouts.solve(played, (*QUICK, *CAREFUL), among)
    if len(layouts) <= FEW_LAYOUTS:
        layouts.solve(played, STUBBORN, among)
    return results


def _share(results: Results) -> float:
    """The layouts that resist are left out: they are won about as often as the others."""
    won, lost = int(results.wins.sum()), int(results.loses.sum())
    return won / (won + lost) if won + lost else 0.5


def _best_rival(
    state: State, first: Layouts, played: Play, choices: list[Option], own: Results, at_stake: Flags
) -> int | None:
    """Among near equals, one that the move shut out: it shows best what was wrong."""
    after = played.at if played.move == TURN else play(first.deal, first.at, played.move)
    still_open = {TURN, *_moves(first, after)}
    turns_over = played.move != TURN and first.deal[BENEATH + (played.move & CARD)]
    worth, is_dilemma = {}, False
    for option, head_start in choices:
        rival = _play_of(state, first.at, option)
        if rival == played or (option == TURN and turns_over):
            continue
        gain = float(np.mean(_solve(first, rival, at_stake).wins & at_stake))
        if gain < SUSPECT:
            continue
        lead = gain - float(np.mean(_solve(first, rival, own.wins).loses & own.wins))
        if lead >= SUSPECT:
            is_clear_rival = option not in still_open and lead >= MISTAKE + SUSPECT
            worth[option] = lead * (1 + RIVAL_HEAD_START * is_clear_rival)
            worth[option] += head_start / HEAD_STARTS_A_CHANCE
        elif option not in still_open and gain > at_stake.mean() - SUSPECT:
            is_dilemma = True
    # Two moves that shut each other out may each win layouts of their own. A third that puts off
    # the choice then seems to win them all, but the player would have had to guess just the same.
    if is_dilemma:
        worth = {option: value for option, value in worth.items() if option not in still_open}
    return max(worth, key=worth.__getitem__, default=None)


def _convict(state: State, move: str, second: Layouts, played: Play, option: int) -> Weighed | None:
    rival = _play_of(state, second.at, option)
    other = _solve(second, rival)
    own = _solve(second, played)
    second.solve(rival, HARDER, own.wins)
    second.solve(played, HARDER, other.wins)
    gains = other.wins & own.loses
    gained, lost = int(gains.sum()), int(np.sum(own.wins & ~other.wins))
    noise = 0 if is_enumerated(state, len(second)) else NOISE * sqrt(gained + lost)
    if gained - lost <= noise:
        return None
    gap = (gained - lost) / len(second)
    best = _share(other)
    better = Better(_real_moves(state, option), best)
    if gap >= MISTAKE:
        wins = reasons.wins_thrown_away(second.deals[gains], other.plans[gains], option)
        reason = reasons.find(state, move, played, wins)
        aim = reasons.aim(state, wins, reason) if option == TURN else None
        better = better._replace(aim=aim, reason=reason)
    return Weighed(max(0.0, best - gap), best, is_choice=True, better=better)


def _real_moves(state: State, option: int) -> list[str]:
    if option == TURN:
        return [DRAW]
    moves = [next_step(state, option)]
    while not moves[-1].startswith(CARDS[option & CARD]):
        state = rules.apply(state, moves[-1])
        moves.append(next_step(state, option))
    return moves


def chance(state: State, move: str, budget: Budget) -> float:
    state = blinded(state)
    second = _layouts(state, SECOND, budget)
    played = _as_play(state, second.at, move)
    return _share(_solve(second, played))


def blame(state: State, move: str | None, budget: Budget) -> Reason | None:
    """The card that, changing places with another unseen one, most often brings the win back."""
    cards = unseen_cards(state)
    if len(cards) < 2:
        return None
    pairs, orders = swapped(unseen_indexes(state))
    layouts = Layouts(state, orders, budget)
    played = Play(layouts.at) if move is None else _as_play(state, layouts.at, move)
    rescues = np.bincount(pairs[layouts.solve(played, QUICK).wins].ravel(), minlength=len(cards))
    return Reason(kind="unseen", piece=cards[int(rescues.argmax())]) if rescues.any() else None


def overlooked(
    state: State, idle: Sequence[str], gives_up: bool, budget: Budget
) -> Overlooked | None:
    states = list(accumulate(idle, rules.apply, initial=state))
    first = circles.lap_start(states)
    if first is None and not (gives_up and circles.ends_in_circles(states)):
        return None
    # Whoever gives up loses only what was left at the end.
    weighed = states[-1 if gives_up or first is None else first]
    line, share = _way_on(blinded(weighed), budget)
    if not share:
        return None
    moves = [move for move in line if move != DRAW]
    goal = reduce(rules.apply, line, weighed)
    # It is shown where it could have been played at once, and if possible with the stock known.
    for index in sorted(range(len(idle)), key=lambda index: index < (first or 0)):
        for tried in (moves, line[line.index(moves[0]) :]):
            if tried[0] != idle[index] and _leads_to(states[index], tried, goal):
                return Overlooked(index, tried, share, split(moves[-1])[0])
    return None


def _leads_to(state: State, moves: Sequence[str], goal: State) -> bool:
    for move in moves:
        if move not in rules.legal(state):
            return False
        state = rules.apply(state, move)
    return (state.columns, state.foundations) == (goal.columns, goal.foundations)


def _way_on(state: State, budget: Budget) -> tuple[list[str], float]:
    """The best move that makes progress, after any that prepare it, and its chance."""
    first = _layouts(state, FIRST, budget)
    before = _solve(first, Play(first.at))
    if not before.wins.any():
        return [], 0.0
    ways: dict[tuple[int, ...], float] = {
        (option,): head_start for option, head_start in _choices(state, first)
    }
    if not state.unturned:
        openings = Counter(_opening(first.at, plan) for plan in before.plans[before.wins].tolist())
        ways.setdefault(openings.most_common(1)[0][0], LAST_RESORT)
    shares = {}
    for way in filter(None, ways):
        at = reduce(lambda at, move: play(first.deal, at, move), way[:-1], first.at)
        wins = _solve(first, _play_of(state, at, way[-1]), before.wins).wins & before.wins
        shares[way] = _share(before) * float(wins.sum() / before.wins.sum())
    best = max(shares, key=lambda way: shares[way] + ways[way] / HEAD_STARTS_A_CHANCE, default=None)
    if best is None or best == (TURN,):
        return [], 0.0
    line: list[str] = []
    for option in best:
        line += _real_moves(reduce(rules.apply, line, state), option)
    return line, shares[best]


def _opening(at: Position, plan: list[int]) -> tuple[int, ...]:
    """A win as far as its first move of a card that isn't on a foundation."""
    for index, move in enumerate(plan):
        if move != TURN and not at.home >> (move & CARD) & 1:
            return tuple(plan[: index + 1])
    return ()


CHANCES = Coach[State](
    weigh=weigh, chance=chance, blame=blame, is_idle=circles.is_idle, overlooked=overlooked
)
