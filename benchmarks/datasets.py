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


def deals(draw: int) -> list[Json]:
    return [row for row in rows("klondike-deals") if row["draw"] == draw]
