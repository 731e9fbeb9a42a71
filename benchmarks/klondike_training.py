"""Mines training positions, and checks each apart from the miner."""

import argparse
import statistics
import time
from collections import Counter
from random import Random

from engine.contract import Exercise
from engine.klondike import RULES
from engine.klondike.training import mine
from engine.selfplay import follow_hints


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", default="benchmark")
    options = parser.parse_args()
    RULES.solver().warm_up()
    found: list[Exercise] = []
    randomness, deals, started = Random(options.seed), 0, time.thread_time()
    while len(found) < options.count:
        deals += 1
        found += filter(None, [mine(randomness)])
    seconds = time.thread_time() - started

    states = [RULES.start(each.setup) for each in found]
    won = sum(
        RULES.start(each.setup | {"moves": [*each.setup["moves"], *each.solution]}).won()
        for each in found
    )
    natural = sum(
        any(after.won() for _, after in follow_hints(RULES, state, RULES.quick_hint))
        for state in states
    )
    hidden = statistics.median(sum(column.hidden for column in at.columns) for at in states)
    print(f"{len(found)} positions from {deals} deals, {seconds / len(found):.2f} s of CPU each")
    print(f"Replayed to a win: {won}. Won by the baseline adviser: {natural}")
    print("By decisions:", dict(sorted(Counter(each.decisions for each in found).items())))
    print("By draw:", dict(sorted(Counter(state.draw for state in states).items())))
    print("Median hidden cards:", hidden)


if __name__ == "__main__":
    main()
