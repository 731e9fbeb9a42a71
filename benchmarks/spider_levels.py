"""Whether a player that the grader doesn't use finds Spider's levels in order, on fresh shuffles.

Run as `python -m benchmarks.spider_levels`. Exits 1 on a missed target.
"""

import sys
from functools import partial
from random import Random

from benchmarks.levels import report, winnable
from benchmarks.spider_solver import read_options
from engine.selfplay import follow_hints
from engine.spider import RULES, shuffle
from engine.spider.state import State


def baseline_wins(start: State) -> bool:
    """With several suits the quick hints hardly ever win, so it is enough to turn half."""
    *_, (_, end) = follow_hints(RULES, start, RULES.quick_hint)
    return 2 * end.face_down() <= start.face_down() if start.suits > 1 else end.won()


def main() -> int:
    options, passed = read_options(__doc__, deals=300), True
    RULES.solver().warm_up()
    for suits in options.suits:
        setups = winnable(RULES, partial(shuffle, Random(f"levels {suits}"), suits))
        passed &= report(
            RULES, f"spider{suits}", setups, options.deals, {"baseline": baseline_wins}
        )
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
