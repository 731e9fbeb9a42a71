"""Deciding a position: one exhaustive search, taking turns with short shuffled ones."""

import numpy as np

from engine.compiled.jit import Ints, kernel
from engine.compiled.table import clear
from engine.contract import Budget, Verdict
from engine.klondike.solver.model import DRAW_SIZE, Position, load
from engine.klondike.solver.search import (
    DEPTH,
    EXHAUSTED,
    FORWARD_ONLY,
    MOVE,
    PAUSED,
    SHUFFLED,
    STORED,
    WON,
    Search,
    begin,
    new_search,
    resume,
    take_visits,
)
from engine.klondike.solver.table import copy_into

FIRST_SLOTS = 3 << 11
MAX_SLOTS = 3 << 23
"""192 MiB, and an eighth more while the previous table is copied in."""
GROWTH = 8
MAX_DEPTH = 1 << 15
FIRST_SLICE = 2_000
SLICE = 30_000
COPY_SLICE = 1 << 16
PROBE_VISITS = 1_500
PROBE_SLOTS = 4_096
PROBE_DEPTH = 512
EAGER_ROUNDS = 16
"""For this many slices the probes get half of the visits; after that, a sixth."""

NO_PLAN: Ints = np.zeros(0, np.int64)


def prove(deal: Ints, start: Position, budget: Budget) -> tuple[Verdict, Ints]:
    """The verdict, and the winning moves if there are any."""
    root = np.array(start, np.int64)
    full = new_search(deal, MAX_DEPTH, FIRST_SLOTS)
    probes: Search | None = None  # Most positions are decided before any is needed.
    rounds = 0
    while not budget.spent():
        visits = SLICE if rounds else FIRST_SLICE
        roomy = _with_room(full, visits, budget)
        if roomy is None:
            break
        full = roomy
        status = _advance(full, root, visits)
        budget.visits += take_visits(full)
        if status == WON:
            return Verdict.SOLVABLE, _plan(full)
        if status == EXHAUSTED:
            return Verdict.IMPOSSIBLE, NO_PLAN
        if status != PAUSED:
            break
        probes = probes or new_search(deal, PROBE_DEPTH, PROBE_SLOTS, full.verdicts)
        share = SLICE if rounds < EAGER_ROUNDS else SLICE // 5
        found = _probe(probes, root, share // PROBE_VISITS)
        budget.visits += take_visits(probes)
        if found:
            return Verdict.SOLVABLE, _plan(probes)
        rounds += 1
    return Verdict.UNKNOWN, NO_PLAN


def compile_kernels(deal: Ints, start: Position) -> None:
    """Run the kernels that an easy deal wouldn't reach."""
    search = new_search(deal, PROBE_DEPTH, PROBE_SLOTS)
    _probe(search, np.array(start, np.int64), 0)
    copy_into(search.table, NO_PLAN, deal[DRAW_SIZE])


def _with_room(search: Search, visits: int, budget: Budget) -> Search | None:
    """The search with a table fit for more visits, or None if memory or time runs out."""
    needed, slots = search.counters[STORED] + visits, len(search.table)
    if slots >= MAX_SLOTS:
        return search if needed < 0.85 * slots else None
    if needed < 0.7 * slots:
        return search
    if not budget.claim_memory(search.table.nbytes * GROWTH):
        return None
    larger = np.zeros(slots * GROWTH, np.int64)
    for first in range(0, slots, COPY_SLICE):
        if budget.spent():
            return None
        copy_into(larger, search.table[first : first + COPY_SLICE], search.deal[DRAW_SIZE])
    return _with_room(search._replace(table=larger), visits, budget)


def _plan(search: Search) -> Ints:
    return search.frames[: search.counters[DEPTH], MOVE].copy()


@kernel
def _advance(search: Search, root: Ints, visits: int) -> int:
    if not search.counters[STORED]:
        begin(search, load(root), 0)
    return resume(search, visits)


@kernel
def _probe(search: Search, root: Ints, tries: int) -> bool:
    for attempt in range(tries):
        clear(search.table)
        begin(search, load(root), SHUFFLED | (FORWARD_ONLY if attempt % 2 else 0))
        if resume(search, PROBE_VISITS) == WON:
            return True
    return False
