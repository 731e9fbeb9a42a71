"""The FreeCell solver's verdicts, speed and lines, beside Freecell Solver's. All times are CPU.

Run as `python -m benchmarks.freecell_solver CELLS_FILE`, with Debian's `freecell-solver-bin`
installed. Exits 1 on a wrong answer or a missed target.
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks.freecell_plain import late_position, plain_verdict
from engine.contract import Budget, Verdict
from engine.freecell import RULES
from engine.freecell.deal import CELLS
from engine.freecell.solver.lines import solve
from engine.freecell.solver.prover import decide
from engine.freecell.state import State
from engine.selfplay import follow_hints

SECONDS = 5
DECIDED_TARGET = 0.999
TIMED_DEALS, TURNS = 5_000, 3
SOLVED_DEALS, MOVES_TARGET, SECONDS_TARGET = 200, 85, 0.25
WINDOWS_DEALS, IMPOSSIBLE = 32_000, [11982]
LATE_POSITIONS, PLAIN_VISITS = 1_000, 500
HINTED_DEALS = 30

Figure = tuple[str, bool]
"""A line of the report, and whether it meets its target."""


def budget() -> Budget:
    return Budget(SECONDS, time.thread_time)


def numbered(number: int, cells: int = 4) -> State:
    return RULES.start({"number": number, "cells": cells})


def wins(state: State, line: tuple[str, ...]) -> bool:
    return reduce(RULES.apply, line, state).won()


def child(*command: str, text: str = "") -> tuple[str, float]:
    """What a program prints, and its CPU time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    printed = subprocess.run(command, input=text, capture_output=True, text=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return printed, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def verdicts(options: argparse.Namespace) -> Iterator[Figure]:
    rows = [json.loads(line) for line in options.cells_file.read_text().splitlines()]
    for cells in CELLS:
        wrong, unknown, started = [], [], time.thread_time()
        for row in rows:
            verdict = decide(numbered(row["number"], cells), budget())
            if verdict is Verdict.UNKNOWN:
                unknown.append(row["number"])
            elif (verdict is Verdict.SOLVABLE) != (row["fewest_cells"] <= cells):
                wrong.append(row["number"])
        each, share = (time.thread_time() - started) / len(rows), 1 - len(unknown) / len(rows)
        yield (
            f"{cells} cells: {share:.2%} decided in {SECONDS} s, {each * 1e3:.2f} ms each; "
            f"unknown {unknown}, wrong {wrong}",
            not wrong and share >= DECIDED_TARGET,
        )


def speed(options: argparse.Namespace) -> Iterator[Figure]:
    """The two take turns, as the machine's speed drifts. Ours leaves out Python's start."""
    numbers, last = range(1, TIMED_DEALS + 1), str(TIMED_DEALS)
    peer = dealing = deciding = 0.0
    for _ in range(TURNS):
        preset = ("-l", "looking-glass")
        peer += child("freecell-solver-range-parallel-solve", "1", last, last, *preset)[1]
        started = time.thread_time()
        states = list(map(numbered, numbers))
        dealt = time.thread_time()
        assert all(decide(state, budget()) is Verdict.SOLVABLE for state in states)
        dealing, deciding = dealing + dealt - started, deciding + time.thread_time() - dealt
    ms = 1e3 / TURNS / TIMED_DEALS
    yield (
        f"decide: {deciding * ms:.3f} ms a deal, and {dealing * ms:.3f} to deal it; "
        f"the peer, for both: {peer * ms:.3f}",
        dealing + deciding <= peer,
    )
    setups = "".join(json.dumps({"number": number}) + "\n" for number in numbers)
    whole = child(sys.executable, "-m", "engine", "freecell", "decide", "-", text=setups)[1]
    yield f"the command line, with its start, reading and printing: {whole:.1f} s in all", True


def lengths(options: argparse.Namespace) -> Iterator[Figure]:
    ours, theirs = [], []
    for state in map(numbered, range(1, SOLVED_DEALS + 1)):
        started = time.thread_time()
        line = solve(state, budget()).moves
        ours.append((len(line), time.thread_time() - started))
        assert wins(state, line)
        board = "".join(" ".join(column) + "\n" for column in state.columns)
        printed, seconds = child("fc-solve", "-l", "video-editing", "-t", "-m", "-", text=board)
        if count := printed.count("\nMove "):
            theirs.append((count, seconds))
    for name, results in (("solve", ours), ("the peer", theirs)):
        moves, seconds = (mean(column) for column in zip(*results, strict=True))
        yield (
            f"{name}: {moves:.1f} moves in {seconds * 1e3:.0f} ms, over {len(results)} deals",
            results is theirs or (moves <= MOVES_TARGET and seconds <= SECONDS_TARGET),
        )


def windows(options: argparse.Namespace) -> Iterator[Figure]:
    """With a narrow beam, as the widest would take an hour."""
    lost = {}
    for number in range(1, WINDOWS_DEALS + 1):
        answer = solve(state := numbered(number), budget(), width=10)
        if not wins(state, answer.moves):
            lost[number] = answer.verdict.value
    expected = dict.fromkeys(IMPOSSIBLE, Verdict.IMPOSSIBLE.value)
    yield f"of {WINDOWS_DEALS} deals, no line replays to a win for {lost}", lost == expected


def plain(options: argparse.Namespace) -> Iterator[Figure]:
    randomness, found, wrong = Random(0), Counter[str](), 0
    for _ in range(LATE_POSITIONS):
        state = late_position(randomness)
        verdict = plain_verdict(state, PLAIN_VISITS)
        found[verdict.value] += 1
        wrong += verdict not in (Verdict.UNKNOWN, decide(state, budget()))
    yield f"a plain search of late positions finds {dict(found)}, and differs on {wrong}", not wrong


def hints(options: argparse.Namespace) -> Iterator[Figure]:
    advise = RULES.solver().advise
    for cells in CELLS:
        states = [numbered(number, cells) for number in range(1, HINTED_DEALS + 1)]
        states = [state for state in states if decide(state, budget()) is Verdict.SOLVABLE]
        started = time.thread_time()
        games = [list(follow_hints(RULES, at, lambda at: advise(at, budget()))) for at in states]
        each = (time.thread_time() - started) / sum(map(len, games))
        won = sum(bool(game) and game[-1][1].won() for game in games)
        yield (
            f"{cells} cells: hints win {won} of {len(games)} in {mean(map(len, games)):.1f} moves, "
            f"at {each * 1e3:.1f} ms a move",
            won == len(games),
        )


PARTS = {part.__name__: part for part in (verdicts, speed, lengths, windows, plain, hints)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cells_file", type=Path, help='JSON lines of "number" and "fewest_cells"')
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args()
    RULES.solver().warm_up()
    passed = True
    for name in options.only:
        for line, is_met in PARTS[name](options):
            print(line if is_met else f"MISSED: {line}", flush=True)
            passed &= is_met
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
