"""How many deals the Klondike solver decides in time, beside lonelybot's recorded times.

Run as `python -m benchmarks.klondike_solver`. Exits 1 on a wrong answer or a missed target.
"""

import argparse
import math
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.console import Console
from rich.progress import track
from rich.table import Table

from benchmarks.datasets import deals
from engine.contract import Budget, Json, Verdict
from engine.klondike import RULES
from engine.klondike.notation import DRAW

LIMITS_MS = (10, 100, 1_000, 10_000)
TARGETS = {1: {100: 0.947, 1_000: 0.990}, 3: {100: 0.946, 1_000: 0.975}}
DECIDE_TARGET_MS = 0.2
"""For the median of `decide`."""
CLOCKS = {"wall": time.perf_counter, "cpu": time.thread_time}


class Result(NamedTuple):
    milliseconds: float
    """Infinite if the deal was left undecided."""
    is_wrong: bool
    moves: int
    recycles: int


def measure(row: Json, seconds: float, clock: Callable[[], float]) -> Result:
    state = RULES.start(row)
    started = clock()
    answer = RULES.solver().solve(state, Budget(seconds, clock))
    elapsed = 1000 * (clock() - started)
    if answer.verdict is Verdict.UNKNOWN:
        return Result(math.inf, False, 0, 0)
    recycles = 0
    for move in answer.moves:
        recycles += move == DRAW and not state.stock
        state = RULES.apply(state, move)
    is_solvable = answer.verdict is Verdict.SOLVABLE
    is_wrong = state.won() != is_solvable or row["winnable"] not in (None, is_solvable)
    return Result(elapsed, is_wrong, len(answer.moves), recycles)


def time_to_decide(row: Json, seconds: float, clock: Callable[[], float]) -> float:
    """In milliseconds: infinite if the deal was left undecided."""
    state, decide = RULES.start(row), RULES.solver().decide
    started = clock()
    verdict = decide(state, Budget(seconds, clock))
    elapsed = 1000 * (clock() - started)
    if verdict is Verdict.UNKNOWN:
        return math.inf
    assert row["winnable"] in (None, verdict is Verdict.SOLVABLE), row["id"]
    return elapsed


def share_within(times: Sequence[float], limit: float) -> float:
    return sum(elapsed <= limit for elapsed in times) / len(times)


def report(
    draw: int,
    rows: Sequence[Json],
    results: Sequence[Result],
    bare: Sequence[float],
    seconds: float,
) -> bool:
    """Print one variant's figures, and return whether they pass. `bare` times `decide`."""
    ours = [result.milliseconds for result in results]
    peer = [math.inf if row["peer_ms"] is None else row["peer_ms"] for row in rows]
    table = Table(
        "", "solve", "decide", "peer_ms", "target", title=f"Draw {draw}, {len(rows)} deals"
    )
    for limit in LIMITS_MS:
        if limit <= 1000 * seconds:
            target = TARGETS[draw].get(limit)
            shares = (f"{share_within(times, limit):.1%}" for times in (ours, bare, peer))
            table.add_row(f"decided in {limit} ms", *shares, f"{target:.1%}" if target else "")
    medians = (f"{statistics.median(times):.2f} ms" for times in (ours, bare, peer))
    table.add_row("median", *medians, f"decide: {DECIDE_TARGET_MS} ms")
    if won := [result for result in results if result.moves]:
        table.add_row("mean moves", f"{statistics.mean(r.moves for r in won):.0f}")
        table.add_row("mean recycles", f"{statistics.mean(r.recycles for r in won):.1f}")
    wrong = [row["id"] for row, result in zip(rows, results, strict=True) if result.is_wrong]
    table.add_row("wrong", ", ".join(wrong) or "none")
    Console().print(table)
    is_quick = statistics.median(bare) < DECIDE_TARGET_MS
    return (
        is_quick
        and not wrong
        and all(share_within(ours, limit) >= target for limit, target in TARGETS[draw].items())
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=10, help="the budget for each deal")
    parser.add_argument("--clock", choices=CLOCKS, default="wall", help="cpu suits a busy machine")
    options = parser.parse_args()
    RULES.solver().warm_up()
    passed = True
    for draw in TARGETS:
        rows = deals(draw)
        progress = track(rows, f"Draw {draw}", console=Console(stderr=True), transient=True)
        results = [measure(row, options.seconds, CLOCKS[options.clock]) for row in progress]
        bare = [time_to_decide(row, options.seconds, CLOCKS[options.clock]) for row in rows]
        passed &= report(draw, rows, results, bare, options.seconds)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
