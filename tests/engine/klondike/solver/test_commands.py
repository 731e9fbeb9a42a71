import json
import subprocess
import sys
from pathlib import Path

from benchmarks.datasets import deals
from engine.contract import Json
from engine.klondike import RULES


def run(command: str, rows: list[Json]) -> list[Json]:
    finished = subprocess.run(
        [sys.executable, "-m", "engine", "klondike", command, "-", "--seconds", "600"],
        input="\n".join(map(json.dumps, rows)),
        cwd=Path(__file__).parents[4],
        capture_output=True,
        text=True,
        check=True,
    )
    return [json.loads(line) for line in finished.stdout.splitlines()]


def test_solve_answers_from_the_position_after_the_given_moves() -> None:
    winnable, lost = deals(1)[:2]
    opening = ["draw", "draw", "draw", "AC-F"]
    solved, refuted = run("solve", [{**winnable, "moves": opening}, lost])
    assert (solved["id"], solved["verdict"]) == (winnable["id"], "solvable")
    assert RULES.start({**winnable, "moves": opening + solved["moves"]}).won()
    assert (refuted["verdict"], refuted["moves"]) == ("impossible", [])


def test_play_reports_games_that_replay() -> None:
    rows = deals(1)[:3] + deals(3)[:3]
    results = run("play", rows)
    for row, result in zip(rows, results, strict=True):
        last = RULES.start({**row, "moves": result["moves"]})
        assert (result["won"], result["score"]) == (last.won(), last.score)
    assert {result["won"] for result in results} == {True, False}
