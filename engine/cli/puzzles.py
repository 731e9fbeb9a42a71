"""`puzzles`: the one command that reads no file."""

import argparse
import json
from random import Random
from typing import Any

from engine.registry import GAMES


def add_parser(actions: Any) -> None:
    purpose = "mine training positions from fresh deals"
    action = actions.add_parser("puzzles", help=purpose, description=purpose)
    action.add_argument("--count", type=_count, required=True, metavar="N", help="how many")
    action.add_argument("--seed", metavar="S", help="the same seed gives the same positions")
    action.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    trainer, randomness = GAMES[options.game].trainer, Random(options.seed)
    assert trainer is not None
    for _ in range(options.count):
        while not (found := trainer.mine(randomness)):
            pass
        more = {"solution": found.solution, "decisions": found.decisions}
        print(json.dumps(found.setup | more), flush=True)
    return 0


def _count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a whole number of positions")
    return int(text)
