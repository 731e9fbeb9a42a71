"""The peg solver beside a plain depth-first search: `python -m benchmarks.peg_solver`.

Times are this thread's CPU, warm, each problem once. Exits 1 on a wrong verdict or a missed target.
"""

import argparse
import gc
import math
import sys
import time
from collections.abc import Callable
from statistics import median
from typing import NamedTuple

import numpy as np
from rich.console import Console
from rich.table import Table

from benchmarks.datasets import rows
from engine.contract import Budget, Json, Verdict
from engine.pegs import RULES
from engine.pegs.boards import jumps_of
from engine.pegs.solver.bits import Ints, compiled
from engine.pegs.state import State

SECONDS = 10.0


class Suite(NamedTuple):
    name: str
    problems: list[Json]
    worst_ms: float = math.inf
    median_ms: float = math.inf


class Result(NamedTuple):
    right: int
    wrong: int
    median_ms: float
    worst_ms: float


def suites() -> list[Suite]:
    def named(solvable: bool) -> list[Json]:
        return [row for row in rows("peg-problems") if row["solvable"] == solvable]

    def hard(kind: str) -> list[Json]:
        return [row for row in rows("peg-hard") if kind in row["id"]]

    return [
        Suite("Solvable problems", named(True), worst_ms=50),
        Suite("Unsolvable problems", named(False)),
        Suite("Random figures", hard("figure"), worst_ms=1000),
        Suite("Lost, English", hard("english-lost"), worst_ms=1000),
        Suite("Lost, French", hard("french-lost"), median_ms=100),
    ]


def depth_first(state: State, budget: Budget) -> Verdict:
    """The baseline: compiled like the solver, but with no memory and no pruning."""
    length = state.pegs.bit_count() - max(1, state.target.bit_count())
    if length <= 0:
        return Verdict.SOLVABLE if state.won() else Verdict.IMPOSSIBLE
    jumps = np.array(list(jumps_of(state.board, state.diagonal).values()), np.int64)
    path, tried = np.full(length, state.pegs, np.int64), np.zeros(length, np.int64)
    depth = 0
    while 0 <= depth < length and not budget.spent():
        depth = _dig(jumps, state.target, path, tried, depth)
    if depth == length:
        return Verdict.SOLVABLE
    return Verdict.IMPOSSIBLE if depth < 0 else Verdict.UNKNOWN


@compiled
def _dig(jumps: Ints, target: int, path: Ints, tried: Ints, depth: int) -> int:
    """Go on for a while. Returns the depth reached: past the path if won, -1 if exhausted."""
    for _ in range(200_000):
        jump = tried[depth]
        if jump == len(jumps):
            depth -= 1
            if depth < 0:
                break
            continue
        tried[depth] += 1
        trio = jumps[jump, 0] | jumps[jump, 1]
        if path[depth] & trio != jumps[jump, 0]:
            continue
        if depth + 1 < len(path):
            path[depth + 1], tried[depth + 1] = path[depth] ^ trio, 0
            depth += 1
        elif target == 0 or path[depth] ^ trio == target:
            return len(path)
    return depth


def measure(
    decide: Callable[[State, Budget], Verdict], problems: list[Json], seconds: float
) -> Result:
    right = wrong = 0
    times = []
    for row in problems:
        state = RULES.start(row)
        started = time.thread_time()
        verdict = decide(state, Budget(seconds, time.thread_time))
        times.append(1000 * (time.thread_time() - started))
        if verdict is not Verdict.UNKNOWN:
            agrees = (verdict is Verdict.SOLVABLE) == row["solvable"]
            right, wrong = right + agrees, wrong + (not agrees)
    return Result(right, wrong, median(times), max(times))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cap", type=float, default=0.05, help="seconds for each baseline search")
    cap = parser.parse_args().cap
    solver = RULES.solver()
    solver.warm_up()
    depth_first(RULES.start({"start": "43 44"}), Budget(SECONDS, time.thread_time))
    # Loading leaves garbage, whose collection would be charged to some problem.
    gc.collect()

    table = Table("Set", "Rows", "Right", "Median ms", "Worst ms", "Target", "Depth-first right")
    table.caption = f"The solver has {SECONDS:g} s for each row, depth-first search {cap:g} s."
    all_met = True
    for suite in suites():
        ours = measure(lambda at, budget: solver.solve(at, budget).verdict, suite.problems, SECONDS)
        plain = measure(depth_first, suite.problems, cap)
        met = (
            ours.right == len(suite.problems)
            and ours.worst_ms < suite.worst_ms
            and ours.median_ms < suite.median_ms
            and not plain.wrong
        )
        all_met &= met
        table.add_row(
            suite.name,
            str(len(suite.problems)),
            str(ours.right),
            f"{ours.median_ms:.2f}",
            f"{ours.worst_ms:.1f}",
            "met" if met else "MISSED",
            str(plain.right),
        )
    Console().print(table)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
