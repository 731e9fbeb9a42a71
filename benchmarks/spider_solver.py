"""How many Spider deals the solver wins in time, with every card known. All times are CPU.

Run as `python -m benchmarks.spider_solver`. Exits 1 on a missed target.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from functools import reduce
from math import sqrt
from random import Random
from statistics import mean, median

from engine.contract import Budget, Verdict
from engine.spider import RULES, shuffle
from engine.spider.state import State

TARGETS = {1: (0.99, 1), 2: (0.97, 2), 4: (0.75, 10)}
"""By the number of suits: the share to win, and in how many seconds."""


def read_options(description: str | None, deals: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--deals", type=int, default=deals, help="of each variant")
    parser.add_argument("--suits", type=int, nargs="+", choices=TARGETS, default=TARGETS)
    return parser.parse_args()


def fresh_deals(suits: int, deals: int) -> Iterator[State]:
    """Deals that played no part in tuning, which must never use this seed."""
    randomness = Random(f"benchmark {suits}")
    return (RULES.start(shuffle(randomness, suits)) for _ in range(deals))


def say_share(won: int, deals: int) -> str:
    """With Wilson's 95% interval."""
    z = 1.96
    middle = (won + z * z / 2) / (deals + z * z)
    half = z * sqrt(won * (deals - won) / deals + z * z / 4) / (deals + z * z)
    return f"{won} of {deals}, {won / deals:.1%} ({middle - half:.1%} to {middle + half:.1%})"


def main() -> int:
    options, solver, passed = read_options(__doc__, deals=200), RULES.solver(), True
    solver.warm_up()
    for suits in options.suits:
        target, seconds = TARGETS[suits]
        times, lengths = [], []
        for state in fresh_deals(suits, options.deals):
            started = time.thread_time()
            answer = solver.solve(state, Budget(seconds, time.thread_time))
            times.append(time.thread_time() - started)
            if answer.verdict is Verdict.SOLVABLE and times[-1] <= seconds:
                assert reduce(RULES.apply, answer.moves, state).won()
                lengths.append(len(answer.moves))
        print(
            f"spider{suits}: in {seconds} s, won {say_share(len(lengths), options.deals)}, "
            f"target {target:.0%}; median {median(times):.3f} s; {mean(lengths or [0]):.0f} moves",
            flush=True,
        )
        passed &= len(lengths) >= target * options.deals
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
