"""Hints from the seen cards, which can't loop.

A search from the next position may prefer another plan, even the way back. So a hint is given
only once the searches that would follow it have been seen to reach a move that is for good. The
same then holds at each position on the way. If they don't, a smaller search is tried likewise,
and last the quick hint, which can't loop either.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from engine.contract import Budget, Hint, OutOfBudget
from engine.spider import quick_hint, seen
from engine.spider.notation import DRAW, split
from engine.spider.purposes import hint_for
from engine.spider.solver.network import network_of
from engine.spider.solver.planner import choose, new_judge, room_for
from engine.spider.solver.tree import (
    BLIND,
    BLIND_TO_A_TURN,
    NODES,
    can_draw,
    line_to,
    new_tree,
    plant,
    seen_layout_of,
)
from engine.spider.state import State

EFFORTS = (1_000, 400, 150, 40, 10)
"""The visits of a search, in the order tried."""
BRIEF_EFFORTS = EFFORTS[-2:]
SIGHTS = {1: BLIND, 2: BLIND_TO_A_TURN, 4: BLIND_TO_A_TURN}
"""With one suit, several turns are often sure at once, and their order matters."""
VISITS_AHEAD = 100_000
"""The most that looking ahead may take, at one effort."""
OVERHEAD = 200
"""What a search costs besides its visits, counted in visits."""


def advise(state: State, budget: Budget, efforts: Sequence[int] = EFFORTS) -> Hint:
    try:
        for visits in efforts:
            if plan := _plan_ahead(state, visits, budget):
                return hint_for(state, plan)
    except OutOfBudget:
        pass
    return quick_hint.advise(state)


def _plan_ahead(state: State, visits: int, budget: Budget) -> list[str]:
    """The moves that hints of this effort would give until a card shows. Empty if they stray."""
    line: list[str] = []
    sure: list[str] = []
    met, allowance = set(), VISITS_AHEAD
    while allowance > 0 and state.columns not in met:
        if budget.spent():
            raise OutOfBudget
        met.add(state.columns)
        layout = seen_layout_of(state).tobytes()
        plan, spent = _search(layout, state.draws_left, state.suits, visits)
        allowance -= spent + OVERHEAD
        if not plan:
            break
        if plan[0] == DRAW:
            return [*line, DRAW]
        if seen.is_for_good(state, move := split(plan[0])):
            sure = [*line, *plan]
        line.append(plan[0])
        state = seen.play(state, move)
        if seen.turning(state) or state.won():
            return line
    return sure


@lru_cache(maxsize=1024)
def _search(layout: bytes, draws: int, suits: int, visits: int) -> tuple[tuple[str, ...], int]:
    """The best plan and the visits that it took. The cache serves the plan's next hints."""
    tree, judge = new_tree(room_for(visits)), new_judge(network_of(suits))
    plant(tree, judge.playing, np.frombuffer(layout, np.int64).copy(), draws, SIGHTS[suits])
    end, plan = choose(tree, judge, visits), []
    if end >= 0:
        node = tree.nodes[end]
        plan = line_to(tree, end) + ([DRAW] if can_draw(node) and not node["turns"] else [])
    return tuple(plan), int(tree.counters[NODES])
