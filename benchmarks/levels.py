"""Whether players that a game's grader doesn't use find its levels in order."""

import statistics
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice

from rich.console import Console
from rich.progress import track
from rich.table import Table

from engine.contract import Budget, Json, Rules, S, Verdict

SMALLEST_SHARE = 0.2


def winnable(rules: Rules[S], shuffle: Callable[[], Json]) -> Iterator[Json]:
    while True:
        setup = shuffle()
        budget = Budget(1, time.thread_time)
        if rules.solver().decide(rules.start(setup), budget) is Verdict.SOLVABLE:
            yield setup


def in_order(win_rates: Sequence[float]) -> bool:
    easy, medium, hard = win_rates
    return easy > medium > hard and easy >= 2 * hard


def report(
    rules: Rules[S],
    name: str,
    setups: Iterator[Json],
    deals: int,
    players: Mapping[str, Callable[[S], bool]],
) -> bool:
    graded: dict[str, list[S]] = {level: [] for level in rules.levels}
    times = []
    grade = rules.solver().grade
    assert grade
    for setup in track(
        islice(setups, deals), "Grading", deals, console=Console(stderr=True), transient=True
    ):
        state, started = rules.start(setup), time.thread_time()
        level = grade(state)
        times.append(1000 * (time.thread_time() - started))
        graded[str(level)].append(state)
    shares = [len(states) / deals for states in graded.values()]
    table = Table("", *rules.levels, title=f"{name}, {deals} winnable deals")
    table.caption = f"CPU time: median {statistics.median(times):.1f} ms, most {max(times):.1f} ms"
    table.add_row("share of the deals", *(f"{share:.1%}" for share in shares))
    passed = min(shares) >= SMALLEST_SHARE
    for player, wins in players.items():
        rates = [sum(map(wins, states)) / max(len(states), 1) for states in graded.values()]
        table.add_row(f"won by the {player} player", *(f"{rate:.1%}" for rate in rates))
        passed &= in_order(rates)
    Console().print(table)
    return passed
