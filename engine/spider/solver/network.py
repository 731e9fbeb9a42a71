"""The learned worth of a seen position: the log-odds of a good end, if hints are followed.

A network has a row for each fact of `features.py`. It adds up a position's rows, drops the
negative sums, and weighs the rest by one of its last rows, chosen by the stage of the game.
`scripts/spider_networks.py` makes one for each variant.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engine.compiled.jit import inlined, shared
from engine.spider.solver.features import FACTS
from engine.spider.solver.model import Record

Floats = NDArray[np.float32]

STAGES = 12
FOLDER = Path(__file__).parent / "networks"


def path_of(suits: int) -> Path:
    return FOLDER / f"spider{suits}.npy"


@cache
def network_of(suits: int) -> Floats:
    return np.asarray(np.load(path_of(suits)), np.float32)


@inlined
def stage_of(node: Record) -> int:
    """The row that weighs the sums, by the draws left and whether a card is about to turn."""
    return int(FACTS + 2 * node["draws"] + (node["turns"] > 0))


@shared
def worth_of(network: Floats, facts: NDArray[np.integer], stage: int, sums: Floats) -> float:
    width = len(sums)
    for unit in range(width):
        sums[unit] = 0
    for at in range(1, facts[0] + 1):
        row = network[facts[at]]
        for unit in range(width):
            sums[unit] += row[unit]
    worth = 0.0
    for unit in range(width):
        worth += max(sums[unit], np.float32(0)) * network[stage, unit]
    return worth
