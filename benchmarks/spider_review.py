"""How many mistakes the Spider coach names in the hints' own games, and in a greedy player's.

python -m benchmarks.spider_review [--deals N] [--read N]

The greedy player follows the quick hints. It exits with 1 if the hints get over a fifth as many
mistakes, or if a line doesn't make its gain on the seen cards.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from functools import reduce
from math import inf
from random import Random
from statistics import mean

from engine.contract import Budget, Hint
from engine.review import gains
from engine.review.findings import Gains
from engine.review.words import say_better, say_played, say_why
from engine.selfplay import follow_hints
from engine.spider import RULES, seen, shuffle
from engine.spider.solver.spotter import Goal
from engine.spider.state import State

FIRST_SEED = 7_000_000
"""Far from the deals that tuned the hints."""
MOST_SHARE = 0.2


def endless() -> Budget:
    return Budget(inf, time.process_time)


def review(
    start: State, advise: Callable[[State], Hint | None], reads: bool
) -> tuple[Gains, float]:
    """The marks of a player's game, and the seconds that they took."""
    played = list(follow_hints(RULES, start, advise))
    moves, states = [move for move, _ in played], [start, *(state for _, state in played)]
    found, began = gains.not_begun(), time.process_time()
    gains.carry_on(RULES, start, moves, found, endless())
    seconds = time.process_time() - began
    for mistake in found["mistakes"]:
        state, move = states[mistake["at"] - 1], moves[mistake["at"] - 1]
        if not Goal(*mistake["goal"]).is_met(reduce(seen.apply, mistake["better"], state)):
            raise SystemExit(f"This line doesn't make its gain: {mistake}")
        if reads:
            print(f"    Move {mistake['at']}: {say_played(RULES, state, move)}.")
            print(f"      {say_why(RULES, state, move, mistake)}")
            print(f"      Better: {say_better(RULES, state, mistake)}.")
    return found, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=20, help="of each variant")
    parser.add_argument("--read", type=int, default=0, help="print the reviews of so many deals")
    options, solver, is_met = parser.parse_args(), RULES.solver(), True
    solver.warm_up()
    players = {"greedy": RULES.quick_hint, "hints": lambda state: solver.advise(state, endless())}
    for suits in (1, 2, 4):
        seeds = range(FIRST_SEED, FIRST_SEED + options.deals)
        starts = [RULES.start(shuffle(Random(seed), suits)) for seed in seeds]
        totals = {}
        for name, advise in players.items():
            reviews = [review(start, advise, at < options.read) for at, start in enumerate(starts)]
            reasons = (each["reason"] for found, _ in reviews for each in found["mistakes"])
            kinds = Counter(reason["kind"] for reason in reasons if reason)
            totals[name] = kinds.total()
            print(
                f"spider{suits}, {name}: {kinds.total()} mistakes {dict(kinds.most_common())}, "
                f"accuracy {mean(found['accuracy'] for found, _ in reviews):.0f}, "
                f"{max(seconds for _, seconds in reviews):.2f} s for the longest review",
                flush=True,
            )
        is_met &= totals["hints"] <= MOST_SHARE * totals["greedy"]
    raise SystemExit(not is_met)


if __name__ == "__main__":
    main()
