"""How often following hints wins at Spider with no undo, and the CPU time of a hint.

Run as `python -m benchmarks.spider_hints`. Exits 1 on a missed target, or if hints loop.
"""

import sys
import time
from collections import Counter
from functools import partial
from math import inf
from statistics import mean, quantiles

from benchmarks.spider_solver import fresh_deals, read_options, say_share
from engine.contract import Budget, Hint
from engine.selfplay import follow_hints
from engine.spider import RULES
from engine.spider.solver.grading import grade
from engine.spider.state import State

WIN_TARGETS = {1: 0.97, 2: 0.65, 4: 0.15}
P99_TARGET = 0.5


def timed_hint(times: list[float], state: State) -> Hint:
    started = time.thread_time()
    hint = RULES.solver().advise(state, Budget(inf, time.thread_time))
    times.append(time.thread_time() - started)
    return hint


def main() -> int:
    options, passed = read_options(__doc__, deals=300), True
    RULES.solver().warm_up()
    for suits in options.suits:
        times: list[float] = []
        advise, lengths = partial(timed_hint, times), []
        played, won = Counter[str](), Counter[str]()
        for start in fresh_deals(suits, options.deals):
            *_, (_, end) = follow_hints(RULES, start, advise)
            played[level := grade(start)] += 1
            won[level] += end.won()
            if end.won():
                lengths.append(end.played)
            elif advise(end).move:
                raise SystemExit(f"The hints loop at {RULES.dump(end)}")
        p99 = quantiles(times, n=100)[-1]
        print(
            f"spider{suits}: won {say_share(len(lengths), options.deals)}, "
            f"target {WIN_TARGETS[suits]:.0%}; {mean(lengths or [0]):.0f} moves; a hint takes "
            f"{mean(times) * 1e3:.1f} ms, {p99 * 1e3:.0f} at the 99th percentile, "
            f"{max(times) * 1e3:.0f} at most; "
            + ", ".join(f"{level} {won[level]} of {played[level]}" for level in RULES.levels),
            flush=True,
        )
        passed &= len(lengths) >= WIN_TARGETS[suits] * options.deals and p99 < P99_TARGET
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
