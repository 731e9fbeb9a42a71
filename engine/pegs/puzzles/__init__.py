"""The catalogue of puzzles, all of them solvable.

>>> find(vacate("english33", "75")).id
'english33-13-any'
>>> why_unsolvable(vacate("french37", "44"))  # doctest: +ELLIPSIS
Text('The position class rules it out. ...')
"""

import json
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Any

from engine.contract import Json
from engine.pegs.boards import BIT, Layout, holes_of, images
from engine.pegs.invariants import obstacle
from engine.pegs.notation import group, scan, split
from engine.pegs.puzzles.entries import FINISHES, HOLE_NAMES, NAMED, Entry
from engine.pegs.readings import check_hole
from engine.pegs.setups import normalise, read_board, set_up
from engine.pegs.state import State
from engine.text import Text

__all__ = [
    "CLASSICS",
    "GROUPS",
    "PUZZLES",
    "Par",
    "Puzzle",
    "as_played",
    "find",
    "vacate",
    "why_unsolvable",
]

GROUPS = ("partial", "figure", "complete", "finish", "diagonal")

CLASSICS = (
    "latin-cross",
    "english33-44-44",
    "triangle",
    "maltese-cross",
    "letter-m",
    "corner-to-corner",
)
"""They head their groups, whatever their difficulty, and the catalogue."""
_LEVELS = (15, 45, 80, 120)
"""The most `astray` of difficulty 1, 2, 3 and 4."""
# Both are made by scripts/peg_catalogue.py, which also starts from a puzzle that they lack.
_PARS, _TRIALS = (
    json.loads(files(__name__).joinpath(name).read_bytes()) for name in ("pars.json", "trials.json")
)


@dataclass(frozen=True)
class Par:
    """The fewest moves known."""

    jumps: tuple[str, ...]
    is_proved: bool

    @property
    def moves(self) -> int:
        return len(group(self.jumps))


@dataclass(frozen=True)
class Puzzle:
    id: str
    name: Text
    group: str
    setup: Json
    par: Par
    astray: float
    """A sensible player's mistakes in a game, each weighing as many jumps as were left."""

    @property
    def difficulty(self) -> int:
        """From 1 to 5."""
        return 1 + bisect_left(_LEVELS, self.astray)


def find(setup: Mapping[str, Any]) -> Puzzle | None:
    """The catalogue puzzle that a setup is. Raises `Unreadable`."""
    return _BY_OPENING.get(set_up(setup))


def as_played(setup: Mapping[str, Any]) -> Puzzle | None:
    """The catalogue puzzle, with its name, setup and par turned to match the board in play."""
    opening, puzzle = set_up(setup), find(setup)
    if puzzle is None or puzzle.group != "complete":
        return puzzle
    turn = _openings(puzzle).index(opening)
    jumps = ("/".join(images(hole)[turn] for hole in split(jump)) for jump in puzzle.par.jumps)
    (hole,) = holes_of(opening.board.full ^ opening.pegs)
    return replace(
        puzzle,
        name=Text("%(name)s (hole %(hole)s)", name=puzzle.name, hole=hole),
        setup=normalise(setup),
        par=replace(puzzle.par, jumps=tuple(jumps)),
    )


def vacate(board_id: str, hole: str) -> Json:
    """The complete réussite that starts with this hole empty. Raises `Unreadable`."""
    board = read_board(board_id)
    check_hole(hole, board)
    return normalise({"board": board.id, "start": holes_of(board.full ^ BIT[hole])})


def why_unsolvable(setup: Mapping[str, Any]) -> Text | None:
    """A reason that needs no search. None promises nothing, except on a board less one peg."""
    return obstacle(set_up(setup))


def _entries() -> Iterator[Entry]:
    yield from NAMED
    for board, finishes in FINISHES.items():
        for hole, lasts in finishes.items():
            yield Entry(f"{board.id}-{hole}-any", _complete_name(board, hole), board, empty=hole)
            for last in lasts.split():
                name = _finish_name(board, hole, last)
                yield Entry(f"{board.id}-{hole}-{last}", name, board, empty=hole, target=last)


def _complete_name(board: Layout, hole: str) -> Text:
    """It names no hole, as it stands for all those that are alike."""
    return Text("%(board)s, starting %(hole)s", board=board.name, hole=HOLE_NAMES[hole])


def _finish_name(board: Layout, hole: str, last: str) -> Text:
    return Text(
        "%(board)s: hole %(hole)s empty, last peg in %(last)s",
        board=board.name,
        hole=hole,
        last=last,
    )


def _group(entry: Entry) -> str:
    if entry.diagonal:
        return "diagonal"
    if entry.start:
        return "partial"
    if not entry.target:
        return "complete"
    return "finish" if len(entry.target.split()) == 1 else "figure"


def _puzzle(entry: Entry) -> Puzzle:
    board = entry.board
    start = entry.start or [hole for hole in board.holes if hole not in entry.empty.split()]
    setup = normalise(
        {"board": board.id, "diagonal": entry.diagonal, "start": start, "target": entry.target}
    )
    stored = _PARS.get(entry.id, {"line": "", "proved": False})
    par = Par(tuple(jump.action() for jump in scan(stored["line"])), stored["proved"])
    astray = _TRIALS.get(entry.id, {"astray": 0})["astray"]
    return Puzzle(entry.id, entry.name, _group(entry), setup, par, astray)


def _order(puzzle: Puzzle) -> tuple[int, bool, float]:
    return GROUPS.index(puzzle.group), puzzle.id not in CLASSICS, puzzle.astray


def _openings(puzzle: Puzzle) -> list[State]:
    opening = set_up(puzzle.setup)
    if puzzle.group != "complete":
        return [opening]
    full = opening.board.full
    (hole,) = holes_of(full ^ opening.pegs)
    return [opening._replace(pegs=full ^ BIT[image]) for image in images(hole)]


PUZZLES: dict[str, Puzzle] = {
    puzzle.id: puzzle for puzzle in sorted(map(_puzzle, _entries()), key=_order)
}
# Reversed, so that the earlier puzzle wins where two have the same setup.
_BY_OPENING = {
    opening: puzzle for puzzle in reversed(PUZZLES.values()) for opening in _openings(puzzle)
}
