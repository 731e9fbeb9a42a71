"""Whether the losing moves that reviews name are real, how many have a reason, and the time taken.

Run as `python -m benchmarks.freecell_review`. Needs `fc-solve`, which confirms each loss. Exits 1
on a missed target. Times are the thread's CPU time.
"""

import argparse
import statistics
import subprocess
import sys
import time
from collections import Counter
from functools import reduce
from itertools import accumulate
from random import Random

from rich.progress import track

from engine.contract import Budget
from engine.freecell import RULES, shuffle
from engine.freecell.deal import CELLS, setup_of
from engine.freecell.formats import write_deal
from engine.freecell.quick_hint import best_plan
from engine.freecell.state import State
from engine.review.findings import Findings, lost_at, mistakes_of
from engine.review.study import study
from engine.review.words import say_better, say_played, say_why

SLIPS = 0.1
SECONDS_A_REVIEW = 10
EXPLAINED, MEDIAN_SECONDS = 0.8, 2


def imperfect_game(state: State, randomness: Random) -> list[str]:
    """Follows the quick hints' plans, and now and then makes any move instead."""
    moves: list[str] = []
    while plan := list(best_plan(state)):
        if randomness.random() < SLIPS and not RULES.automatic(state):
            plan = [randomness.choice(RULES.legal(state))]
        for move in plan:
            if move in RULES.legal(state):
                played = [move, *RULES.safe_moves(RULES.apply(state, move))]
                moves, state = moves + played, reduce(RULES.apply, played, state)
    return moves


def peer_finds_no_win(state: State) -> bool:
    """With the settings under which Freecell Solver's failure is a proof."""
    options = ["--freecells-num", str(len(state.cells)), "-to", "01ABCDE", "-sp", "r:tf"]
    board = write_deal(setup_of(state), "board") + "\n"
    run = subprocess.run(["fc-solve", *options], input=board, capture_output=True, text=True)
    return "I could not solve this game" in run.stdout


def show(line: list[State], moves: list[str], findings: Findings) -> None:
    marks = findings.get("exact")
    result = "Won" if RULES.won(line[-1]) else "Not won"
    print(f"\n{result} in {len(moves)} moves, accuracy {marks and round(marks['accuracy'])}")
    for mistake in mistakes_of(findings):
        state, move = line[mistake["at"] - 1], moves[mistake["at"] - 1]
        print(f"  {mistake['at']}. Played: {say_played(RULES, state, move)}.")
        print(f"      Better: {say_better(RULES, state, mistake)}.")
        print(f"      {say_why(RULES, state, move, mistake)}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--cells", type=int, choices=CELLS, default=4)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", type=int, default=0, help="print this many of the reviews")
    options = parser.parse_args()
    solver, randomness = RULES.solver(), Random(options.seed)
    solver.warm_up()
    assert solver.grade is not None
    seconds, reasons, confirmed = [], Counter[str | None](), 0
    results: dict[str | None, list[bool]] = {level: [] for level in RULES.levels}
    for game in track(range(options.games), "Reviewing", disable=bool(options.show)):
        start = RULES.start(shuffle(randomness, options.cells))
        moves = imperfect_game(start, randomness)
        line = list(accumulate(moves, RULES.apply, initial=start))
        began = time.thread_time()
        findings = study(RULES, line, moves, moves, Budget(SECONDS_A_REVIEW, time.thread_time))
        seconds.append(time.thread_time() - began)
        if findings["winnable"] is not None:
            results[solver.grade(start)].append(RULES.won(line[-1]))
        if at := lost_at(findings):
            is_saved = RULES.won(reduce(RULES.apply, findings["line"], line[at - 1]))
            confirmed += is_saved and peer_finds_no_win(line[at])
            reasons[findings["cause"]["kind"] if findings["cause"] else None] += 1
        if game < options.show:
            show(line, moves, findings)

    named = reasons.total()
    explained = 1 - reasons[None] / max(1, named)
    rates = [statistics.mean(won) if won else 0 for won in results.values()]
    print(f"Losing moves named: {named}; confirmed: {confirmed}; with a reason: {explained:.1%}")
    print("Reasons:", ", ".join(f"{kind} {count}" for kind, count in reasons.most_common()))
    print(f"A review: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")
    print("Won:", ", ".join(f"{name} {sum(won)} of {len(won)}" for name, won in results.items()))
    is_in_order = rates == sorted(set(rates), reverse=True)
    is_quick = statistics.median(seconds) < MEDIAN_SECONDS
    return 0 if confirmed == named and explained >= EXPLAINED and is_quick and is_in_order else 1


if __name__ == "__main__":
    sys.exit(main())
