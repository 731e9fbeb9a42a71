"""Whether the review's mistakes are real, how many have a reason, and how long a review takes.

Run as `python -m benchmarks.klondike_coach`. Exits 1 on a missed target. Times are the thread's
CPU time.
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable
from functools import reduce
from itertools import accumulate
from random import Random

from rich.console import Console
from rich.progress import track
from rich.table import Table

from benchmarks.klondike_levels import greedy_moves
from engine.contract import Budget, Verdict
from engine.klondike import RULES, shuffle
from engine.klondike.solver.guessing import unseen_cards
from engine.klondike.state import Column, State
from engine.review.findings import Mistake
from engine.review.study import study
from engine.review.words import say_better, say_moves, say_reason
from engine.selfplay import follow_hints

FRESH_LAYOUTS = 60
SECONDS_A_LAYOUT = 0.05
SECONDS_A_REVIEW = 60
CONFIRMED, EXPLAINED, HINTS_SHARE = 0.9, 0.7, 0.2
MEDIAN_SECONDS, WORST_SECONDS = 2, 10

Found = tuple[State, str, Mistake]


def hinted_moves(state: State) -> Iterable[str]:
    advise = RULES.solver().advise
    played = follow_hints(RULES, state, lambda at: advise(at, Budget(10, time.thread_time)))
    return (move for move, _ in played)


def reshuffled(state: State, randomness: Random) -> State:
    unseen = unseen_cards(state)
    swap = dict(zip(unseen, randomness.sample(unseen, len(unseen)), strict=True))
    columns = tuple(
        Column(tuple(swap.get(card, card) for card in cards), hidden)
        for cards, hidden in state.columns
    )
    return state._replace(columns=columns, stock=tuple(swap.get(c, c) for c in state.stock))


def fresh_gap(state: State, move: str, better: list[str], randomness: Random) -> float:
    """By the rules and the exact solver alone. An undecided layout counts against the coach."""
    lead = 0
    for _ in range(FRESH_LAYOUTS):
        layout = reshuffled(state, randomness)
        played, advised = (
            RULES.solver().decide(
                reduce(RULES.apply, moves, layout), Budget(SECONDS_A_LAYOUT, time.thread_time)
            )
            for moves in ([move], better)
        )
        if played != advised:
            lead += (advised is Verdict.SOLVABLE) - (played is not Verdict.IMPOSSIBLE)
    return lead / FRESH_LAYOUTS


def review_all(
    starts: list[State], player: Callable[[State], Iterable[str]]
) -> tuple[list[Found], list[float], list[float]]:
    found, seconds, accuracies = [], [], []
    for start in track(starts, "Reviewing", console=Console(stderr=True), transient=True):
        moves = list(player(start))
        line = list(accumulate(moves, RULES.apply, initial=start))
        started = time.thread_time()
        findings = study(RULES, line, moves, moves, Budget(SECONDS_A_REVIEW, time.thread_time))
        seconds.append(time.thread_time() - started)
        coaching = findings["coaching"]
        accuracies.append(coaching["accuracy"])
        found += [(line[m["at"] - 1], moves[m["at"] - 1], m) for m in coaching["mistakes"]]
    return found, seconds, accuracies


def report(draw: int, options: argparse.Namespace) -> bool:
    randomness = Random(f"coach {draw} {options.seed}")
    scoring = "vegas" if options.vegas else None
    starts = [RULES.start(shuffle(randomness, draw, scoring)) for _ in range(options.games)]
    found, seconds, accuracies = review_all(starts, greedy_moves)
    hints_found, hints_seconds, hints_accuracies = review_all(starts, hinted_moves)
    gaps = [fresh_gap(state, move, mistake["better"], randomness) for state, move, mistake in found]
    for (state, move, mistake), gap in zip(found if options.show else [], gaps, strict=False):
        print(
            f"{say_moves(RULES, state, [move])} ({mistake['chance']:.0%}); better:",
            f"{say_better(RULES, state, mistake)} ({mistake['better_chance']:.0%}).",
            f"{say_reason(RULES, state, move, mistake['reason']) or ''} [fresh: {gap:+.0%}]",
        )
    kinds = Counter(m["reason"]["kind"] for _, _, m in found if m["reason"])
    count = max(1, len(found))
    confirmed, explained = sum(gap > 0 for gap in gaps) / count, kinds.total() / count
    median, worst = statistics.median(seconds), max(seconds + hints_seconds)
    claimed = sum(m["better_chance"] - m["chance"] for _, _, m in found) / count
    table = Table("", "measured", "target", title=f"Draw {draw}, {len(starts)} games")
    table.caption = ", ".join(f"{kind} {number}" for kind, number in kinds.most_common())
    for row in (
        ("the greedy player's mistakes", str(len(found)), ""),
        ("confirmed on fresh layouts", f"{confirmed:.1%}", f"{CONFIRMED:.0%}"),
        ("mean gap: shown, fresh", f"{claimed:.1%}, {sum(gaps) / count:.1%}", ""),
        ("with a reason", f"{explained:.1%}", f"{EXPLAINED:.0%}"),
        ("the hints' mistakes", str(len(hints_found)), f"{HINTS_SHARE * len(found):.0f}"),
        ("mean accuracy: greedy", f"{statistics.mean(accuracies):.1f}", ""),
        ("mean accuracy: hints", f"{statistics.mean(hints_accuracies):.1f}", ""),
        ("median review", f"{median:.2f} s", f"{MEDIAN_SECONDS} s"),
        ("slowest review", f"{worst:.2f} s", f"{WORST_SECONDS} s"),
    ):
        table.add_row(*row)
    Console().print(table)
    is_fair = confirmed >= CONFIRMED and len(hints_found) <= HINTS_SHARE * len(found)
    return is_fair and explained >= EXPLAINED and median < MEDIAN_SECONDS and worst < WORST_SECONDS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each variant")
    parser.add_argument("--seed", type=int, default=1, help="0 helped to shape the coach")
    parser.add_argument("--vegas", action="store_true", help="play under Vegas rules")
    parser.add_argument("--show", action="store_true", help="print each mistake as it is told")
    options = parser.parse_args()
    RULES.solver().warm_up()
    passed = [report(draw, options) for draw in (1, 3)]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
