"""Imperfect players, and a deal's level from how many of them win it.

A player keeps a few lines in mind, misjudges each position a little, and gives up when those lines
lead nowhere new.
"""

from math import inf

from engine.contract import Budget
from engine.freecell.solver.lines import LAYERS, line_of
from engine.freecell.solver.search import WON, path_of, run
from engine.freecell.solver.tables import Method, Search, new_search
from engine.freecell.solver.weights import NATURAL
from engine.freecell.state import State
from engine.levels import EASY, HARD, MEDIUM

PLAYERS = 100
NOISE = 40
FORESIGHT = {4: 2, 3: 5, 2: 16}
"""How many lines a player keeps in mind, by the number of cells."""
FEWEST_WINS = {4: {EASY: 48, MEDIUM: 12}, 3: {EASY: 58, MEDIUM: 6}, 2: {EASY: 60, MEDIUM: 1}}
"""By the number of cells. Each level has about a third of the winnable deals."""


def _player(state: State, foresight: int) -> Search:
    return new_search(state, Method(NATURAL, 3 * LAYERS * foresight, foresight, NOISE))


def natural_line(state: State, seed: int, foresight: int = 1) -> tuple[str, ...]:
    """One imperfect player's game from here, to a win or to giving up. Seeds start at 1."""
    player = _player(state, foresight)
    run(player, Budget(inf, float), seed)
    return line_of(state, path_of(player))


def wins(state: State) -> int:
    """How many of the `PLAYERS` win from here."""
    player, budget = _player(state, FORESIGHT[len(state.cells)]), Budget(inf, float)
    return sum(run(player, budget, seed) == WON for seed in range(1, PLAYERS + 1))


def grade(state: State) -> str:
    won, levels = wins(state), FEWEST_WINS[len(state.cells)]
    return next((level for level, fewest in levels.items() if won >= fewest), HARD)
