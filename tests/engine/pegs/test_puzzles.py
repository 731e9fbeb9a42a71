import pytest

from benchmarks.datasets import rows
from engine.contract import Unreadable
from engine.pegs import RULES, normalise
from engine.pegs.boards import BOARDS, coordinates, holes_of
from engine.pegs.invariants import telling_slope
from engine.pegs.puzzles import CLASSICS, GROUPS, PUZZLES, as_played, find, vacate, why_unsolvable
from scripts.peg_catalogue import find_par, try_out


def group(name: str) -> list[str]:
    return [puzzle.id for puzzle in PUZZLES.values() if puzzle.group == name]


def test_the_catalogue_is_the_solvable_rows() -> None:
    assert {puzzle.id: puzzle.setup for puzzle in PUZZLES.values()} == {
        row["id"]: normalise(row) for row in rows("peg-problems") if row["solvable"]
    }


def test_groups() -> None:
    assert group("partial")[:2] == ["latin-cross", "triangle"]
    assert group("figure")[:2] == ["maltese-cross", "letter-m"]
    assert set(group("complete")) == {name for name in PUZZLES if name.endswith("-any")}
    assert {"corner-to-corner", "english33-44-44"} <= set(group("finish"))
    assert set(group("diagonal")) == {name for name in PUZZLES if name.startswith("diag-")}


@pytest.mark.parametrize("name", GROUPS)
def test_difficulty_rises_after_the_classics(name: str) -> None:
    levels = [PUZZLES[puzzle].difficulty for puzzle in group(name) if puzzle not in CLASSICS]
    assert levels == sorted(levels)
    assert 1 <= levels[0] <= levels[-1] <= 5


def test_difficulty_tells_problems_of_one_length_apart() -> None:
    english = [PUZZLES[name] for name in group("finish") if name.startswith("english")]
    assert len({puzzle.difficulty for puzzle in english}) >= 3
    assert {puzzle.difficulty for puzzle in PUZZLES.values()} == {1, 2, 3, 4, 5}


@pytest.mark.parametrize("name", ["latin-cross", "fireplace", "diag-pinwheel"])
def test_the_script_remakes_the_stored_data(name: str) -> None:
    puzzle = PUZZLES[name]
    assert try_out(puzzle)["astray"] == puzzle.astray
    remade = find_par(puzzle, 4096, afresh=True)
    assert (remade["line"].count(",") + 1, remade["proved"]) == (puzzle.par.moves, True)


def test_every_par_replays_and_none_is_above_the_fewest_known() -> None:
    for puzzle in PUZZLES.values():
        end = RULES.start(puzzle.setup | {"moves": list(puzzle.par.jumps)})
        assert (end.won(), len(end.line())) == (True, puzzle.par.moves), puzzle.id
    for row in rows("peg-short"):
        assert PUZZLES[row["id"]].par.moves <= row["fewest_found"], row["id"]
    centre = PUZZLES["english33-44-44"].par
    assert (centre.moves, centre.is_proved) == (18, True)


@pytest.mark.parametrize("board", BOARDS)
def test_a_turned_puzzle_names_its_own_hole_and_has_its_own_par_line(board: str) -> None:
    for hole in BOARDS[board].holes:
        if puzzle := as_played(setup := vacate(board, hole)):
            assert f"(hole {hole})" in str(puzzle.name)
            assert RULES.start(setup | {"moves": list(puzzle.par.jumps)}).won()


def test_the_three_colours_show_every_verdict_of_the_position_class() -> None:
    def changes(slope, *patterns):
        """The parities of the colours that the patterns hold between them."""
        holes = [coordinates(hole) for pattern in patterns for hole in holes_of(pattern)]
        return {sum((x + slope * y) % 3 == n for x, y in holes) % 2 for n in range(3)}

    for row in rows("peg-problems"):
        state = RULES.start(row)
        slope = telling_slope(state)
        assert (slope is not None) == ("position class" in str(why_unsolvable(row))), row["id"]
        if slope:
            # Jumps change all three alike. A single peg has colours that differ.
            assert len(changes(slope, state.pegs, state.target)) == (2 if state.target else 1)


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
