"""A deal's level, from how long some hasty players leave its cards face down.

They play as the hints do, on the seen cards, and differ only in the size of their tiny searches.
"""

import numpy as np

from engine.compiled.jit import Ints, kernel
from engine.levels import EASY, HARD, MEDIUM
from engine.spider.solver.model import wide
from engine.spider.solver.network import network_of
from engine.spider.solver.planner import Judge, choose, new_judge, room_for
from engine.spider.solver.tree import (
    BLIND_TO_A_TURN,
    LONGEST_LAYOUT,
    Tree,
    lay_out,
    layout_of,
    new_tree,
    plant,
    show_next,
)
from engine.spider.state import COLUMNS, State

PLAYERS = range(6, 22)
"""The visits of each one's search."""
MOST_PLANS = 70
HEAVIEST = {
    1: {EASY: 1_050, MEDIUM: 1_670},
    2: {EASY: 1_630, MEDIUM: 2_330},
    4: {EASY: 2_200, MEDIUM: 2_770},
}
"""The greatest `burden`, by the number of suits. Each level has about a third of the deals."""


def grade(state: State) -> str:
    found, levels = burden(state), HEAVIEST[state.suits]
    return next((level for level, most in levels.items() if found <= most), HARD)


def burden(state: State) -> int:
    """The cards that are face down at each draw and at the end, summed over all the players."""
    tree, judge = new_tree(room_for(max(PLAYERS))), new_judge(network_of(state.suits))
    layout, room = layout_of(state), np.empty(LONGEST_LAYOUT, np.int64)
    return sum(_play(tree, judge, layout, state.draws_left, room, visits) for visits in PLAYERS)


@kernel
def _play(tree: Tree, judge: Judge, layout: Ints, draws: int, room: Ints, visits: int) -> int:
    total = hidden = 0
    for _ in range(MOST_PLANS):
        plant(tree, judge.playing, layout, draws, wide(BLIND_TO_A_TURN))
        hidden = 0
        for column in range(COLUMNS):
            hidden += tree.cells[tree.nodes[0]["tops"][column]]["hidden"]
        end = choose(tree, judge, visits) if hidden else -1
        if end < 0:
            break
        end = show_next(tree, judge.playing, end)
        total += hidden if tree.nodes[end]["draws"] < draws else 0
        layout, draws = room[lay_out(tree, end, room) :], wide(tree.nodes[end]["draws"])
    return total + hidden
