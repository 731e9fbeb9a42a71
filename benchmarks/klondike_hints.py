"""How often following hints alone wins at Klondike, and how long a hint takes.

Run as `python -m benchmarks.klondike_hints`. Exits 1 on a missed target.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.console import Console
from rich.progress import track
from rich.table import Table

from benchmarks.datasets import deals
from benchmarks.klondike_solver import CLOCKS
from engine.contract import Budget, Hint, Json
from engine.klondike import RULES
from engine.klondike.state import State
from engine.selfplay import follow_hints

WIN_TARGETS = {1: 0.67, 3: 0.50}
MEDIAN_TARGET_MS = 30
P99_TARGET_MS = 300
SECONDS_A_HINT = 10
HEADINGS = ("won", "mean score", "median", "99th pct", "slowest")


class Figures(NamedTuple):
    win_rate: float
    mean_score: float
    median_ms: float
    p99_ms: float
    slowest_ms: float

    def cells(self) -> list[str]:
        times = (f"{elapsed:.2f} ms" for elapsed in self[2:])
        return [f"{self.win_rate:.1%}", f"{self.mean_score:.1f}", *times]


def strong_hint(state: State) -> Hint:
    return RULES.solver().advise(state, Budget(SECONDS_A_HINT, time.monotonic))


def measure(
    rows: Sequence[Json], advise: Callable[[State], Hint | None], clock: Callable[[], float]
) -> Figures:
    times: list[float] = []

    def timed(state: State) -> Hint | None:
        started = clock()
        hint = advise(state)
        times.append(1000 * (clock() - started))
        return hint

    ends = []
    for row in track(rows, "Playing", console=Console(stderr=True), transient=True):
        *_, (_, end) = follow_hints(RULES, RULES.start(row), timed)
        ends.append(end)
    p99 = statistics.quantiles(times, n=100, method="inclusive")[-1]
    wins, score = sum(end.won() for end in ends), statistics.mean(end.score for end in ends)
    return Figures(wins / len(rows), score, statistics.median(times), p99, max(times))


def read_options(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--deals", type=int, help="play only this many of each variant")
    parser.add_argument("--clock", choices=CLOCKS, default="wall", help="cpu suits a busy machine")
    return parser.parse_args()


def main() -> int:
    options = read_options(__doc__)
    RULES.solver().warm_up()
    passed = True
    for draw, target in WIN_TARGETS.items():
        rows, clock = deals(draw)[: options.deals], CLOCKS[options.clock]
        strong = measure(rows, strong_hint, clock)
        table = Table("", *HEADINGS, title=f"Draw {draw}, {len(rows)} deals")
        table.add_row("strong", *strong.cells())
        table.add_row(
            "target", f"{target:.1%}", "", f"{MEDIAN_TARGET_MS} ms", f"{P99_TARGET_MS} ms"
        )
        table.add_row("baseline", *measure(rows, RULES.quick_hint, clock).cells())
        Console().print(table)
        passed &= strong.win_rate >= target
        passed &= strong.median_ms < MEDIAN_TARGET_MS and strong.p99_ms < P99_TARGET_MS
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
