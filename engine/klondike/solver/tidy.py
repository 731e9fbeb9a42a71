"""Making a winning plan fit to show: no move it can do without, and few passes of the stock."""

import numpy as np

from engine.compiled.jit import Ints, count, inlined, kernel, lowest, shared
from engine.klondike.solver.beam import thrifty_plan
from engine.klondike.solver.masks import classes
from engine.klondike.solver.model import (
    BENEATH,
    CARD,
    DRAW_SIZE,
    RISE,
    Position,
    index_in_talon,
    is_finished,
    legal,
    load,
    needs_recycle,
    play,
    waste_after,
)

BACK = 128
"""Marks a move that takes its card from a foundation, so that no other move can turn into one."""
PASS_COST = 1 << 12
BACK_COST = 2 * PASS_COST
SHIFT_COST = 4
LOST = 1 << 40
SPARE = 128
"""Room for added moves: a card goes to a column once and rises once, unless it comes back."""


def tidy(deal: Ints, start: Position, waste: int, plan: Ints) -> Ints:
    """The better of this plan and one sought for its few passes, each polished."""
    plans = [plan] if (rival := thrifty_plan(deal, start, waste)) is None else [plan, rival]
    polished = (_polish(deal, start, waste, each) for each in plans)
    return min(polished, key=lambda result: result[0])[1]


def _polish(deal: Ints, start: Position, waste: int, plan: Ints) -> tuple[int, Ints]:
    moves = np.zeros((3, len(plan) + SPARE), np.int64)
    moves[0, : len(plan)] = plan
    cost, size = _improve(deal, np.array(start, np.int64), waste, moves, len(plan))
    return cost, moves[0, :size] & ~BACK


@inlined
def _fetch_cost(deal: Ints, at: Position, waste: int, card: int) -> int:
    """The draws that bring a talon card to the top, and `PASS_COST` if the waste must go back."""
    index, size, draw = index_in_talon(deal, at, card), count(at.talon), deal[DRAW_SIZE]
    if not needs_recycle(deal, at, waste, card):
        return int((index - waste + draw - 1) // draw)
    return int(PASS_COST + (size - waste + draw - 1) // draw + (index + draw - 1) // draw)


@inlined
def _may_need_shift(at: Position, move: int) -> bool:
    built_on = at.shown & classes((at.shown & ~at.bases) << 4)
    return bool(move & RISE and built_on >> (move & CARD) & 1)


@inlined
def _move_cost(at: Position, move: int) -> int:
    if move & RISE:
        # Every card has to rise once, so only the shift counts.
        return SHIFT_COST if _may_need_shift(at, move) else 0
    return BACK_COST if move & BACK else 1


@shared
def _replay(deal: Ints, at: Position, waste: int, moves: Ints, size: int) -> tuple[int, int]:
    """Drop the moves that turn out illegal; return the cost of the rest, and their number."""
    cost = kept = 0
    for index in range(size):
        if is_finished(at):
            break
        move = moves[index]
        card = move & CARD
        to_column, rising = legal(deal, at)
        allowed = rising if move & RISE else to_column & (at.home if move & BACK else ~at.home)
        if allowed >> card & 1:
            cost += _move_cost(at, move)
            if at.talon >> card & 1:
                cost += _fetch_cost(deal, at, waste, card)
            waste = waste_after(deal, at, waste, card)
            at = play(deal, at, move)
            moves[kept] = move
            kept += 1
    return (cost if is_finished(at) else LOST), kept


@shared
def _copy(target: Ints, start: int, source: Ints, first: int, end: int) -> int:
    for index in range(first, end):
        target[start + index - first] = source[index]
    return start + end - first


@shared
def _drop_needless(deal: Ints, start: Position, waste: int, moves: Ints, size: int) -> int:
    plan, trial = moves[0], moves[1]
    best, size = _replay(deal, start, waste, plan, size)
    before = LOST
    while best < before:
        before, index = best, size - 1
        while index >= 0:
            length = _copy(trial, _copy(trial, 0, plan, 0, index), plan, index + 1, size)
            cost, length = _replay(deal, start, waste, trial, length)
            if cost < best:
                best, size = cost, _copy(plan, 0, trial, 0, length)
            index = min(index, size) - 1
    return size


@inlined
def _eagerness(deal: Ints, at: Position, waste: int, move: int) -> int:
    """Lower for the moves to play sooner: those in the columns, then the nearest in the talon."""
    if _may_need_shift(at, move):
        return PASS_COST
    card = move & CARD
    effort = _fetch_cost(deal, at, waste, card) + 1 if at.talon >> card & 1 else 0
    return 2 * effort + (0 if move & RISE else 1)


@shared
def _play_early(deal: Ints, at: Position, waste: int, moves: Ints, size: int) -> int:
    """Play each card as soon as it shows, wherever the rest of the plan still wins as cheaply."""
    plan, trial, best = moves[0], moves[1], moves[2]
    done = 0
    while done < size:
        cost, length = _replay(deal, at, waste, best, _copy(best, 0, plan, done, size))
        soonest = _eagerness(deal, at, waste, plan[done])
        to_column, rising = legal(deal, at)
        for rise in (RISE, 0):
            cards = rising if rise else to_column & ~at.home
            while cards:
                card = lowest(cards)
                cards &= cards - 1
                only_empties = not rise and at.bases >> card & 1 and not deal[BENEATH + card]
                eagerness = _eagerness(deal, at, waste, card + rise)
                if eagerness >= soonest or only_empties:
                    continue
                trial[0] = card + rise
                tried = _copy(trial, 1, plan, done, size)
                new_cost, tried = _replay(deal, at, waste, trial, tried)
                if new_cost // PASS_COST <= cost // PASS_COST and done + tried < len(plan):
                    soonest, length = eagerness, _copy(best, 0, trial, 0, tried)
        size = _copy(plan, done, best, 0, length)
        waste = waste_after(deal, at, waste, plan[done] & CARD)
        at = play(deal, at, plan[done])
        done += 1
    return size


@kernel
def _improve(deal: Ints, root: Ints, waste: int, moves: Ints, size: int) -> tuple[int, int]:
    at = start = load(root)
    for index in range(size):
        move = moves[0, index]
        if at.home >> (move & CARD) & 1:
            moves[0, index] += BACK
        at = play(deal, at, move)
    size = _drop_needless(deal, start, waste, moves, size)
    for _ in range(2):
        size = _play_early(deal, start, waste, moves, size)
        size = _drop_needless(deal, start, waste, moves, size)
    return _replay(deal, start, waste, moves[0], size)
