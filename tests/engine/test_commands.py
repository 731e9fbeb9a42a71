"""One set of commands for every game."""

import json
from dataclasses import replace
from itertools import islice

import pytest

from benchmarks.datasets import deals
from engine import klondike, pegs
from engine.cli.main import main
from engine.contract import Hint
from engine.pegs.puzzles import PUZZLES
from engine.selfplay import follow_hints
from engine.text import Text
from tests.positions import roundabout_win

WON = {"board": "english33", "start": ["45", "46"]}
LOST = {"board": "english33", "start": ["43", "46"]}


@pytest.fixture
def run(tmp_path, capsys, solvers):
    def run(kind, command, value):
        (file := tmp_path / "setups.json").write_text(json.dumps(value, indent=1))
        assert main([kind, command, str(file), "--seconds", "600"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_decide_gives_a_verdict_and_no_solution(run):
    for kind, setups in (("klondike", deals(1)[:2]), ("pegs", [WON, LOST])):
        results = run(kind, "decide", setups)
        assert [result["verdict"] for result in results] == ["solvable", "impossible"]
        assert [list(result) for result in results] == [["id", "verdict", "seconds"]] * 2


def test_a_game_with_no_coach_is_reviewed_by_the_move_that_lost(run):
    setup = {"board": "english33", "start": ["63", "53", "44"]}
    steps = [{"action": action} for action in ("63/43", "undo", "53/73")]
    export = {"id": "g", "kind": "pegs", "setup": setup, "steps": steps}
    lost, won = run("pegs", "review", [export, setup | {"moves": "1. 63/43/45"}])
    (mistake,) = lost["mistakes"]
    assert (lost["id"], lost["deal"], lost["lost_at"]) == ("g", "solvable", 1)
    assert (mistake["move"], mistake["better"]) == ("53/73", ["63/43"])
    assert (won["lost_at"], won["mistakes"], won["accuracy"]) == (None, [], 100)
    assert (lost["accuracy"], lost["chances"]) == (0, None)
    # Only a review takes an export's moves.
    assert run("pegs", "decide", export)[0]["verdict"] == "solvable"


def test_a_detour_comes_with_the_shorter_line(run):
    setup, moves = PUZZLES["pyramid"].setup, list(roundabout_win("pyramid"))
    (result,) = run("pegs", "review", setup | {"moves": moves})
    assert result["mistakes"]
    for detour in result["mistakes"]:
        end = pegs.RULES.start(setup | {"moves": moves[: detour["at"] - 1] + detour["line"]})
        assert (detour["kind"], end.won(), len(end.line())) == ("detour", True, detour["shorter"])
        assert detour["shorter"] < detour["played"]


@pytest.mark.parametrize("kind", ["klondike", "pegs"])
@pytest.mark.parametrize("text", ["", "\ufeff \n# only a comment\n"])
def test_a_file_with_no_setup_fails(kind, text, tmp_path, capsys):
    (file := tmp_path / "empty").write_text(text)
    assert main([kind, "solve", str(file)]) == 1
    out, err = capsys.readouterr()
    assert (out, "holds no setup" in err) == ("", True)


@pytest.mark.parametrize(
    "arguments",
    ["pegs grade -", "pegs puzzles --count 1", "pegs solve - --draw 1", "pegs play - --shortest"],
)
def test_a_game_is_offered_only_what_it_has(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments.split())


def test_hints_that_go_round_in_circles_end_the_game():
    rules = replace(klondike.RULES, quick_hint=lambda state: Hint("draw", Text("Draw")))
    played = islice(follow_hints(rules, rules.start(deals(1)[0]), rules.quick_hint), 1000)
    assert 25 <= len(list(played)) <= 75
