import json
from itertools import islice

import pytest

from benchmarks.datasets import deals
from benchmarks.klondike_levels import baseline_wins
from benchmarks.levels import in_order
from engine.cli.main import main
from engine.klondike import RULES
from engine.klondike.solver import SOLVER
from engine.levels import LEVELS


def grade(setup):
    return SOLVER.grade(RULES.start(setup))


@pytest.mark.parametrize("draw", [1, 3])
def test_each_level_has_its_share_and_the_baseline_wins_less_at_each(draw: int) -> None:
    won: dict[str, list[bool]] = {level: [] for level in LEVELS}
    for row in islice((row for row in deals(draw) if row["winnable"]), 150):
        won[grade(row)].append(baseline_wins(RULES.start(row)))
    assert min(map(len, won.values())) >= 30
    assert in_order([sum(games) / len(games) for games in won.values()])


def test_a_vegas_deal_has_no_level() -> None:
    setup = deals(1)[0] | {"scoring": "vegas"}
    assert grade(setup) is None


def test_the_command_grades_only_deals_known_to_be_winnable(tmp_path, capsys) -> None:
    winnable, lost = deals(1)[:2]
    played = winnable | {"moves": ["draw", "draw", "draw", "AC-F"]}
    lines = [winnable, played, lost, winnable | {"scoring": "vegas"}, lost | {"draw": 2}]
    file = tmp_path / "deals.jsonl"
    file.write_text("\n".join(map(json.dumps, lines)))
    assert main(["klondike", "grade", str(file), "--seconds", "600"]) == 1
    *graded, bad = map(json.loads, capsys.readouterr().out.splitlines())
    assert [row["level"] for row in graded] == [grade(winnable), grade(winnable), None, None]
    assert (graded[2]["id"], bad["error"]) == (lost["id"], "line 5: “draw” must be 1 or 3.")
