"""The deals and peg problems with known verdicts, shared by the benchmarks and the tests."""

import json
from functools import cache
from pathlib import Path

from engine.contract import Json

FOLDER = Path(__file__).parent / "data"


@cache
def rows(name: str) -> list[Json]:
    with (FOLDER / f"{name}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def vegas_deals(draw: int) -> list[Json]:
    """The same deals under Vegas rules, where `winnable` is known for fewer of them."""
    won = {row["id"] for row in rows("vegas-wins")}
    known = {row["id"]: False for row in deals(draw) if row["winnable"] is False}
    known |= dict.fromkeys(won, True)
    return [row | {"scoring": "vegas", "winnable": known.get(row["id"])} for row in deals(draw)]


def deals(draw: int) -> list[Json]:
    return [row for row in rows("klondike-deals") if row["draw"] == draw]
