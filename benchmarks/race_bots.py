"""How often and how fast each bot wins, in every variant that can be raced.

python -m benchmarks.race_bots [VARIANT ...]
"""

import os
import statistics
import sys
import time
from random import Random
from typing import TYPE_CHECKING, Any

import django

from engine.contract import Budget, Verdict
from engine.registry import GAMES

if TYPE_CHECKING:
    from games.kinds.base import Variant

DEALS = 100


def winnable(variant: "Variant", seconds: float) -> list[Any]:
    assert variant.shuffle is not None
    rules, randomness = GAMES[variant.kind], Random(1)
    rules.solver().warm_up()
    states: list[Any] = []
    while len(states) < DEALS:
        state = rules.start(variant.shuffle(randomness))
        answer = rules.solver().solve(state, Budget(seconds, time.process_time))
        if answer.verdict == Verdict.SOLVABLE:
            states.append(state)
    return states


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "klondike_site.settings")
    django.setup()
    from games.kinds import KINDS, winnable_variants
    from games.races.services import bots

    for variant in winnable_variants():
        if sys.argv[1:] and variant.id not in sys.argv[1:]:
            continue
        kind, rules = KINDS[variant.kind], GAMES[variant.kind]
        states = winnable(variant, kind.budgets.shuffle)
        for strength, bot in kind.bots._asdict().items():
            times = []
            for number, state in enumerate(states):
                budget = Budget(kind.budgets.bot * bot.looks_ahead, time.process_time)
                second, action, *_ = bots.look_ahead(rules, state, bot, Random(number), budget)[-1]
                if action != "resign" and second <= 60 * kind.usual_race_minutes:
                    times.append(second)
            median = statistics.median(times or [0])
            print(f"{variant.id}, {strength}: {len(times)} won, median {median:.0f} s")


if __name__ == "__main__":
    main()
