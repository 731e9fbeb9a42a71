"""Whether players that the grader doesn't use find its levels in order, on fresh shuffles.

Run as `python -m benchmarks.klondike_levels`. Exits 1 on a missed target.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from functools import reduce
from random import Random

from benchmarks.levels import report, winnable
from engine.cards import KING, RANK
from engine.contract import Json
from engine.klondike import RULES, shuffle
from engine.klondike.deal import DRAWS
from engine.klondike.notation import DRAW, split
from engine.klondike.state import State
from engine.selfplay import follow_hints


def baseline_wins(state: State) -> bool:
    return any(after.won() for _, after in follow_hints(RULES, state, RULES.quick_hint))


def greedy_moves(state: State) -> Iterator[str]:
    """Sends up what it can, or else builds on the leftmost column that it can, or else draws."""
    idle = 0
    while idle <= 2 * len(state.stock + state.waste) and (legal := RULES.legal(state)):
        wanted = set(state.waste[-1:])
        for cards, hidden in state.columns:
            if hidden or (cards and RANK[cards[0]] != KING):
                wanted.add(cards[hidden])
        moves = [m for m in legal if m != DRAW and (split(m)[1] is None or m[:2] in wanted)]
        if not moves and DRAW not in legal:
            break
        move = moves[0] if moves else DRAW
        state, idle = RULES.apply(state, move), 0 if moves else idle + 1
        yield move


def greedy_wins(state: State) -> bool:
    return reduce(RULES.apply, greedy_moves(state), state).won()


PLAYERS: dict[str, Callable[[State], bool]] = {"baseline": baseline_wins, "greedy": greedy_wins}


def winnable_shuffles(draw: int, seed: int) -> Iterator[Json]:
    randomness = Random(f"levels {draw} {seed}")
    return winnable(RULES, lambda: shuffle(randomness, draw))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1_000, help="for each variant")
    parser.add_argument("--seed", type=int, default=1, help="0 helped to set the levels")
    options = parser.parse_args()
    RULES.solver().warm_up()
    passed = [
        report(RULES, f"Draw {draw}", winnable_shuffles(draw, options.seed), options.deals, PLAYERS)
        for draw in DRAWS
    ]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
