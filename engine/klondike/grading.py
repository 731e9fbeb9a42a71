"""How hard a winnable deal is. See docs/klondike-solver.md."""

from collections.abc import Mapping
from typing import Any

from engine.klondike.deal import set_up

LEVELS = EASY, MEDIUM, HARD = ("easy", "medium", "hard")


def grade(setup: Mapping[str, Any]) -> str:
    """The level of a classic deal that is known to be winnable. The first call loads the solver."""
    from engine.klondike.solver import levels

    level = levels.grade(set_up(setup))
    if level is None:
        raise ValueError("A Vegas deal has no level.")
    return level
