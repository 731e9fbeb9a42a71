"""The search for fewest moves, against the best lines known: `python -m benchmarks.peg_shortest`.

Each problem gets 10 s of this thread's CPU, warm, and no stored par. A search stops once it equals
the known line, unless told `--whole`. Exits 1 on a missed target.
"""

import argparse
import sys
import time
from statistics import median

from benchmarks.datasets import rows
from engine.contract import Budget, Json
from engine.pegs import RULES, solver

SECONDS = 10.0
EXACT = ("english33-44-44", "corner-to-corner")
"""These must equal the known line. The others without diagonals may take one move more."""


def measure(row: Json, is_whole: bool) -> tuple[int, float]:
    """The moves over the known line, and the seconds taken to get there."""
    started, over, seconds = time.thread_time(), sys.maxsize, 0.0
    for found in solver.shortest(RULES.start(row), Budget(SECONDS, time.thread_time)):
        if found.moves is not None and found.moves - row["fewest_found"] < over:
            over, seconds = found.moves - row["fewest_found"], time.thread_time() - started
        if over <= 0 and not is_whole:
            break
    return over, seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--whole", action="store_true", help="use the whole budget")
    is_whole = parser.parse_args().whole
    RULES.solver().warm_up()
    results, missed = [], []
    for row in rows("peg-short"):
        over, seconds = measure(row, is_whole)
        results.append((over, seconds))
        print(f"{row['id']:22}{row['fewest_found'] + over:3} ({over:+}) {seconds:6.2f} s")
        if not row["diagonal"] and over > (row["id"] not in EXACT):
            missed.append(row["id"])
    times = [seconds for over, seconds in results if over <= 0]
    print(f"As short or shorter: {len(times)} of {len(results)}")
    print(f"Reached in: median {median(times):.2f} s, worst {max(times):.2f} s")
    print(f"MISSED: {', '.join(missed)}" if missed else "Target met.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
