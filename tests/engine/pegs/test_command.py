import json
import subprocess
import sys

from engine.pegs import RULES
from engine.pegs.puzzles import PUZZLES, vacate


def test_solving_a_file_as_windows_saves_it() -> None:
    cross = PUZZLES["latin-cross"].setup
    problems = [
        {"id": "cross", **cross},
        {"id": "numbers", "start": [63, 52], "target": [41], "diagonal": True},
        {"id": "begun", "start": "63 53 44", "target": "45", "moves": ["63 - 43"]},
        {"id": "centre", **vacate("french37", "44")},
        {"id": "off", "start": [44, 11]},
        {"id": "illegal", "start": "63 52", "moves": ["63/41"]},
    ]
    problems.append({"start": "63 53 44", "moves": "1. f3-d3-d5."})
    lines = ["My problems", *map(json.dumps, problems), "  ", "{oops", "```"]
    run = subprocess.run(
        [sys.executable, "-m", "engine", "pegs", "solve", "-", "--shortest", "--seconds", "600"],
        input="\r\n".join(lines).encode("utf-8-sig"),
        capture_output=True,
        check=False,
    )
    solved, numbers, begun, centre, off, illegal, upside, broken = map(
        json.loads, run.stdout.splitlines()
    )
    assert run.returncode == 1
    assert (solved["id"], solved["verdict"]) == ("cross", "solvable")
    assert RULES.won(RULES.start(cross | {"moves": solved["moves"]}))
    assert numbers["moves"] == ["63/41"]
    assert begun["moves"] == ["43/45"]
    assert (centre["verdict"], centre["moves"]) == ("impossible", [])
    assert "position class" in centre["reason"]
    assert off == {"id": "off", "error": "line 6: Start: There is no hole 11 on this board."}
    assert illegal["error"].startswith("line 7: Move 1: Diagonal")
    assert broken["error"].startswith("line 10:")
    assert [(row["count"], row["proved"]) for row in (solved, begun, centre)] == [
        (4, True),
        (1, True),
        (None, False),
    ]
    assert upside["moves"] == [] and "from the bottom" in upside["remarks"][0]
