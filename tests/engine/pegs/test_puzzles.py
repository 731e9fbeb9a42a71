import pytest

from benchmarks.datasets import rows
from engine.contract import Unreadable
from engine.pegs import normalise
from engine.pegs.boards import BOARDS
from engine.pegs.puzzles import GROUPS, PUZZLES, find, vacate, why_unsolvable


def group(name: str) -> list[str]:
    return [puzzle.id for puzzle in PUZZLES.values() if puzzle.group == name]


def test_the_catalogue_is_the_solvable_rows() -> None:
    assert {puzzle.id: (str(puzzle.name), puzzle.setup) for puzzle in PUZZLES.values()} == {
        row["id"]: (row["name_en"], normalise(row))
        for row in rows("peg-problems")
        if row["solvable"]
    }


def test_groups() -> None:
    assert group("partial")[:2] == ["latin-cross", "triangle"]
    assert group("figure")[:2] == ["maltese-cross", "letter-m"]
    assert set(group("complete")) == {name for name in PUZZLES if name.endswith("-any")}
    assert {"corner-to-corner", "english33-44-44"} <= set(group("finish"))
    assert set(group("diagonal")) == {name for name in PUZZLES if name.startswith("diag-")}


@pytest.mark.parametrize("name", GROUPS)
def test_difficulty_rises_after_the_classics(name: str) -> None:
    levels = [PUZZLES[puzzle].difficulty for puzzle in group(name)][2 if name == "figure" else 0 :]
    assert levels == sorted(levels)
    assert 1 <= levels[0] <= levels[-1] <= 5


def test_every_puzzle_is_found_by_its_setup() -> None:
    for puzzle in PUZZLES.values():
        assert find(puzzle.setup) is puzzle


def test_other_setups_are_not_found() -> None:
    assert find(PUZZLES["latin-cross"].setup | {"diagonal": True}) is None
    assert find(vacate("english33", "75") | {"target": "75"}) is None


@pytest.mark.parametrize("board", BOARDS)
def test_every_vacancy_is_a_puzzle_or_has_a_reason(board: str) -> None:
    for hole in BOARDS[board].holes:
        setup = vacate(board, hole)
        assert set(BOARDS[board].holes) - set(setup["start"]) == {hole}
        assert (find(setup) is None) != (why_unsolvable(setup) is None)


def test_instant_reasons_settle_the_single_vacancy_rows() -> None:
    for row in rows("peg-problems"):
        if len(row["start"]) == len(BOARDS[row["board"]].holes) - 1:
            assert (why_unsolvable(row) is None) == row["solvable"], row["id"]


@pytest.mark.parametrize(("board", "hole"), [("english33", "22"), ("french37", ""), ("x", "44")])
def test_vacating_needs_a_real_hole(board: str, hole: str) -> None:
    with pytest.raises(Unreadable):
        vacate(board, hole)
