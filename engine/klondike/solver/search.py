"""Depth-first search that can stop after any number of visits and carry on later."""

from typing import NamedTuple

import numpy as np

from engine.compiled.jit import (
    Bytes,
    Ints,
    below,
    count,
    inlined,
    lowest,
    next_random,
    shared,
)
from engine.klondike.solver.deadlock import TRAIL_SIZE, is_deadlocked
from engine.klondike.solver.model import (
    BENEATH,
    CARD,
    DRAW_SIZE,
    DUG_VALUES,
    RISE,
    Position,
    hidden,
    is_finished,
    load,
    play,
    store,
)
from engine.klondike.solver.natural import natural_move
from engine.klondike.solver.pruning import follow_ups, worth_trying
from engine.klondike.solver.table import add

PAUSED, WON, EXHAUSTED, TOO_DEEP = range(4)

# A frame is a position, the moves still to try from it, and the move being tried.
TO_COLUMN, RISING, MOVE = 5, 6, 7
FRAME_SIZE = 8

DEPTH, VISITS, STORED, SEED, STYLE, TURNED = range(6)

# Styles, as flags.
SHUFFLED = 1
FORWARD_ONLY = 2  # Takes nothing back from the foundations, so exhaustion proves nothing.
UNTIL_ALL_SHOWN = 4  # Counts a position with no hidden card as won.
NATURAL = 8  # Tries moves in a good player's order, and counts the cards that it turns over.


class Search(NamedTuple):
    deal: Ints
    frames: Ints
    table: Ints
    counters: Ints
    verdicts: Bytes
    """Those of the deadlock test, which all searches of one deal can share."""
    trail: Ints


def new_search(deal: Ints, depth: int, slots: int, verdicts: Bytes | None = None) -> Search:
    return Search(
        deal,
        np.empty((depth, FRAME_SIZE), np.int64),
        np.zeros(slots, np.int64),
        np.zeros(6, np.int64),
        np.zeros(DUG_VALUES, np.uint8) if verdicts is None else verdicts,
        np.empty(TRAIL_SIZE, np.int64),
    )


def take_visits(search: Search) -> int:
    """The visits made since the last call."""
    visits = int(search.counters[VISITS])
    search.counters[VISITS] = 0
    return visits


@inlined
def _is_won(at: Position, style: int) -> bool:
    return not hidden(at) if style & UNTIL_ALL_SHOWN else is_finished(at)


@shared
def begin(search: Search, at: Position, style: int) -> None:
    frame = search.frames[0]
    store(frame, at)
    frame[TO_COLUMN], frame[RISING] = worth_trying(search.deal, at)
    if is_deadlocked(search.deal, search.verdicts, search.trail, at):
        frame[TO_COLUMN] = frame[RISING] = 0
    search.counters[DEPTH], search.counters[STYLE], search.counters[TURNED] = 0, style, 0
    search.counters[STORED] += add(search.table, at.key, search.deal[DRAW_SIZE])


@inlined
def _choose(at: Position, to_column: int, rising: int, seed: int) -> int:
    """The most promising move or, given a seed, sometimes another."""
    if seed and seed >> 8 & 7 == 0 and to_column & at.talon:
        cards, rise = to_column & at.talon, 0
    elif to_column & at.bases:
        cards, rise = to_column & at.bases, 0
    elif rising & at.shown:
        cards, rise = rising & at.shown, RISE
    elif to_column & at.talon:
        cards, rise = to_column & at.talon, 0
    elif rising:
        cards, rise = rising, RISE
    else:
        cards, rise = to_column, 0
    for _ in range(below(seed, count(cards))):
        cards &= cards - 1
    return lowest(cards) + rise


@shared
def resume(search: Search, visits: int) -> int:
    """Search on. The table must have room for `visits` more positions."""
    deal, frames, table, counters, verdicts, trail = search
    depth, seed, style = counters[DEPTH], counters[SEED], counters[STYLE]
    status = WON if _is_won(load(frames[depth]), style) else PAUSED
    left, stored = visits, 0
    while left and status == PAUSED:
        frame = frames[depth]
        at = load(frame)
        if style & FORWARD_ONLY:
            frame[TO_COLUMN] &= ~at.home
        if not frame[TO_COLUMN] | frame[RISING]:
            if depth == 0:
                status = EXHAUSTED
            else:
                depth -= 1
            continue
        seed = next_random(seed)
        if style & NATURAL:
            move = natural_move(deal, at, frame[TO_COLUMN], frame[RISING])
            counters[TURNED] += at.bases >> (move & CARD) & 1 and deal[BENEATH + (move & CARD)] != 0
        else:
            move = _choose(at, frame[TO_COLUMN], frame[RISING], seed if style & SHUFFLED else 0)
        frame[RISING if move & RISE else TO_COLUMN] ^= 1 << (move & ~RISE)
        frame[MOVE] = move
        after = play(deal, at, move)
        left -= 1
        if after.bases != at.bases and is_deadlocked(deal, verdicts, trail, after):
            continue
        # A position in mid-preparation has only some of its moves tried, so it isn't stored.
        is_preparing, to_column, rising = follow_ups(deal, at, move, after)
        if not is_preparing:
            if not add(table, after.key, deal[DRAW_SIZE]):
                continue
            stored += 1
            to_column, rising = worth_trying(deal, after)
        depth += 1
        frame = frames[depth]
        store(frame, after)
        frame[TO_COLUMN], frame[RISING] = to_column, rising
        if _is_won(after, style):
            status = WON
        elif depth + 1 == len(frames):
            status = TOO_DEEP
    counters[DEPTH], counters[SEED] = depth, seed
    counters[VISITS] += visits - left
    counters[STORED] += stored
    return status
