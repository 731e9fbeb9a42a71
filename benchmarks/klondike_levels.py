"""Whether players that the grader doesn't use find its levels in order, on fresh shuffles.

Run as `python -m benchmarks.klondike_levels`. Exits 1 on a missed target.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import islice
from random import Random

from rich.console import Console
from rich.progress import track
from rich.table import Table

from engine.cards import KING, RANK
from engine.contract import Budget, Json, Verdict
from engine.klondike import RULES, shuffle
from engine.klondike.deal import DRAWS
from engine.klondike.notation import DRAW, split
from engine.klondike.solver.grading import grade
from engine.klondike.state import State
from engine.levels import LEVELS
from engine.selfplay import follow_hints

SMALLEST_SHARE = 0.2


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
    while True:
        setup = shuffle(randomness, draw)
        budget = Budget(1, time.thread_time)
        if RULES.solver().decide(RULES.start(setup), budget) is Verdict.SOLVABLE:
            yield setup


def in_order(win_rates: Sequence[float]) -> bool:
    easy, medium, hard = win_rates
    return easy > medium > hard and easy >= 2 * hard


def report(draw: int, deals: int, seed: int) -> bool:
    graded: dict[str, list[State]] = {level: [] for level in LEVELS}
    times = []
    setups = islice(winnable_shuffles(draw, seed), deals)
    for setup in track(setups, "Grading", deals, console=Console(stderr=True), transient=True):
        state, started = RULES.start(setup), time.thread_time()
        level = grade(state)
        times.append(1000 * (time.thread_time() - started))
        graded[str(level)].append(state)
    shares = [len(states) / deals for states in graded.values()]
    table = Table("", *LEVELS, title=f"Draw {draw}, {deals} winnable deals")
    table.caption = f"CPU time: median {statistics.median(times):.1f} ms, most {max(times):.1f} ms"
    table.add_row("share of the deals", *(f"{share:.1%}" for share in shares))
    passed = min(shares) >= SMALLEST_SHARE
    for name, wins in PLAYERS.items():
        rates = [sum(map(wins, states)) / max(len(states), 1) for states in graded.values()]
        table.add_row(f"won by the {name} player", *(f"{rate:.1%}" for rate in rates))
        passed &= in_order(rates)
    Console().print(table)
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1_000, help="for each variant")
    parser.add_argument("--seed", type=int, default=1, help="0 helped to set the levels")
    options = parser.parse_args()
    RULES.solver().warm_up()
    passed = [report(draw, options.deals, options.seed) for draw in DRAWS]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
