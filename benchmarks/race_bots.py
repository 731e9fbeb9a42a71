"""How often and how fast each bot wins.

python -m benchmarks.race_bots
"""

import os
import statistics
import time
from functools import partial
from random import Random
from typing import Any

import django

from engine.contract import Budget, Verdict
from engine.klondike import RULES, shuffle

DEALS = 100
LIMIT_SECONDS = 600


def winnable(draw: int) -> list[Any]:
    randomness = Random(draw)
    states: list[Any] = []
    while len(states) < DEALS:
        state = RULES.start(shuffle(randomness, draw))
        if RULES.solver().solve(state, Budget(0.25, time.process_time)).verdict == Verdict.SOLVABLE:
            states.append(state)
    return states


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "klondike_site.settings")
    django.setup()
    from games.races.services import bots

    RULES.solver().warm_up()
    for draw in (1, 3):
        states = winnable(draw)
        for strength, manner in bots.MANNERS.items():
            times = []
            for number, state in enumerate(states):
                seconds = bots.THINKING_SECONDS * manner.looks_ahead
                advise = partial(bots.advise, RULES, Budget(seconds, time.process_time))
                second, action, *_ = bots.play_out(RULES, state, manner, advise, Random(number))[-1]
                if action != "resign" and second <= LIMIT_SECONDS:
                    times.append(second)
            median = statistics.median(times or [0])
            print(f"Draw {draw}, {strength.label}: {len(times)} won, median {median:.0f} s")


if __name__ == "__main__":
    main()
