"""How many deals the solver decides in a second under Vegas rules, and what the hints score.

Run as `python -m benchmarks.klondike_vegas`. Exits 1 on a wrong answer or a missed target.
"""

import statistics
import sys
from collections.abc import Callable, Sequence

from rich.console import Console
from rich.progress import track
from rich.table import Table

from benchmarks import klondike_hints, klondike_solver
from benchmarks.datasets import vegas_deals
from benchmarks.klondike_solver import CLOCKS, share_within
from engine.contract import Json
from engine.klondike import RULES
from engine.klondike.deal import DRAWS

DECIDED_TARGET = 0.95


def report_solver(title: str, rows: Sequence[Json], clock: Callable[[], float]) -> bool:
    progress = track(rows, "Solving", console=Console(stderr=True), transient=True)
    results = [klondike_solver.measure(row, 1, clock) for row in progress]
    times = [result.milliseconds for result in results]
    wrong = [row["id"] for row, result in zip(rows, results, strict=True) if result.is_wrong]
    table = Table("", "solve", title=title)
    for limit in (10, 100, 1_000):
        table.add_row(f"decided in {limit} ms", f"{share_within(times, limit):.1%}")
    table.add_row("median", f"{statistics.median(times):.2f} ms")
    table.add_row("won", f"{sum(result.moves > 0 for result in results) / len(rows):.1%}")
    table.add_row("wrong", ", ".join(wrong) or "none")
    Console().print(table)
    return not wrong and share_within(times, 1_000) >= DECIDED_TARGET


def report_hints(title: str, rows: Sequence[Json], clock: Callable[[], float]) -> bool:
    strong = klondike_hints.measure(rows, klondike_hints.strong_hint, clock)
    baseline = klondike_hints.measure(rows, RULES.quick_hint, clock)
    table = Table("", *klondike_hints.HEADINGS, title=title)
    table.add_row("strong", *strong.cells())
    table.add_row("baseline", *baseline.cells())
    Console().print(table)
    return strong.mean_score > baseline.mean_score


def main() -> int:
    options = klondike_hints.read_options(__doc__)
    RULES.solver().warm_up()
    passed = True
    for draw in DRAWS:
        rows = vegas_deals(draw)[: options.deals]
        for report in (report_solver, report_hints):
            passed &= report(f"Vegas {draw}, {len(rows)} deals", rows, CLOCKS[options.clock])
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
