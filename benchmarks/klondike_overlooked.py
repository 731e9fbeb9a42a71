"""Whether a review shows the way on to a player who circles the stock and gives up.

Run as `python -m benchmarks.klondike_overlooked`. Exits 1 on a missed target.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from functools import reduce
from itertools import accumulate, count, islice
from math import inf
from random import Random

from benchmarks.klondike_coach import hinted_moves
from benchmarks.klondike_levels import greedy_moves
from engine.contract import Budget, Verdict
from engine.klondike import RULES, shuffle
from engine.klondike.notation import DRAW
from engine.klondike.state import State
from engine.review import chances
from engine.review.findings import Coaching, is_given_up, is_overlooked

SHOWN, FALSE_ALARMS = 0.9, 0.02

Played = tuple[State, list[str]]


def deals(randomness: Random) -> Iterator[State]:
    return (RULES.start(shuffle(randomness, (1, 3)[turn % 2])) for turn in count())


def given_up(randomness: Random) -> Iterator[Played]:
    """The greedy player stops anywhere, draws two or three rounds, and could still have won."""
    for start in deals(randomness):
        moves = list(greedy_moves(start))
        moves = moves[: randomness.randrange(len(moves))]
        state = reduce(RULES.apply, moves, start)
        if talon := len(state.stock + state.waste):
            draws = [DRAW] * randomness.choice((2, 3)) * (1 - talon // -state.draw)
            end = reduce(RULES.apply, draws, state)
            if RULES.solver().decide(end, Budget(0.2, time.thread_time)) is Verdict.SOLVABLE:
                yield start, moves + draws


def won_by_hints(randomness: Random) -> Iterator[Played]:
    for start in deals(randomness):
        if reduce(RULES.apply, moves := list(hinted_moves(start)), start).won():
            yield start, moves


def coached(start: State, moves: list[str]) -> Coaching:
    found = chances.not_begun()
    chances.carry_on(RULES, start, moves, found, Budget(inf, time.thread_time))
    return found


def is_shown(start: State, moves: list[str]) -> bool:
    """Whether a legal way on is shown, and the accuracy is lower than before the last move."""
    found, endless = chances.not_begun(), Budget(inf, time.thread_time)
    chances.carry_on(RULES, start, moves[:-1], found, endless, is_whole=False)
    accuracy = found["accuracy"]
    chances.carry_on(RULES, start, moves, found, endless)
    line = list(accumulate(moves, RULES.apply, initial=start))
    for mistake in filter(is_given_up, found["mistakes"]):
        reduce(RULES.apply, mistake["better"], line[mistake["at"] - 1])
        return round(found["accuracy"], 1) < round(accuracy, 1)
    return False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="that are given up")
    parser.add_argument("--wins", type=int, default=60, help="by the hints")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    RULES.solver().warm_up()
    randomness = Random(f"overlooked {options.seed}")
    shown = sum(is_shown(*game) for game in islice(given_up(randomness), options.games))
    print(f"Shown a way on, and lost accuracy: {shown} of {options.games}", flush=True)
    wins = islice(won_by_hints(randomness), options.wins)
    accused = sum(any(map(is_overlooked, coached(*game)["mistakes"])) for game in wins)
    print(f"The hints' wins with an overlooked move: {accused} of {options.wins}")
    return 0 if shown >= SHOWN * options.games and accused <= FALSE_ALARMS * options.wins else 1


if __name__ == "__main__":
    sys.exit(main())
