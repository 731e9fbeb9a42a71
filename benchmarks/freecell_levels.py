"""Whether players that the grader doesn't use find FreeCell's levels in order, on fresh shuffles.

Run as `python -m benchmarks.freecell_levels`. Exits 1 on a missed target.
"""

import argparse
import sys
from functools import partial
from random import Random

from benchmarks.freecell_plain import plain_verdict
from benchmarks.levels import report, winnable
from engine.contract import Verdict
from engine.freecell import RULES, shuffle
from engine.freecell.deal import CELLS
from engine.freecell.state import State
from engine.selfplay import follow_hints

PATIENCE = {4: 150, 3: 200, 2: 300}
"""How many moves the undoing player tries, by the number of cells."""


def baseline_wins(state: State) -> bool:
    return any(after.won() for _, after in follow_hints(RULES, state, RULES.quick_hint))


def _unease(state: State) -> int:
    covering = sum(len(state.above(card)) for card in state.wanted())
    return 2 * state.work_left() + covering + 2 * len(state.free) - 2 * state.empty_columns


def undoing_wins(state: State) -> bool:
    """Digs for the next cards, keeps room, and goes back to whatever looked best when stuck."""
    return plain_verdict(state, PATIENCE[len(state.cells)], _unease) is Verdict.SOLVABLE


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=150, help="for each variant")
    options = parser.parse_args()
    RULES.solver().warm_up()
    players = {"baseline": baseline_wins, "undoing": undoing_wins}
    passed = True
    for cells in CELLS:
        setups = winnable(RULES, partial(shuffle, Random(f"levels {cells}"), cells))
        passed &= report(RULES, f"{cells} cells", setups, options.deals, players)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
