"""The catalogue of puzzles, all of them solvable.

>>> find(vacate("english33", "75")).id
'english33-13-any'
>>> why_unsolvable(vacate("french37", "44"))  # doctest: +ELLIPSIS
Text('The position class rules it out. ...')
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from engine.contract import Json
from engine.pegs.boards import BIT, ENGLISH, Layout, holes_of, images
from engine.pegs.invariants import obstacle
from engine.pegs.puzzles.entries import FINISHES, NAMED, Entry
from engine.pegs.setups import check_hole, normalise, read_board, set_up
from engine.pegs.state import State
from engine.text import Text

__all__ = ["GROUPS", "PUZZLES", "Puzzle", "find", "vacate", "why_unsolvable"]

GROUPS = ("partial", "figure", "complete", "finish", "diagonal")

_OPENERS = ("latin-cross", "triangle", "maltese-cross", "letter-m")
"""The classics that head their groups, whatever their difficulty."""
_MOST_JUMPS = (8, 16, 24, 32)
"""The longest solution of difficulty 1, 2, 3 and 4."""


@dataclass(frozen=True)
class Puzzle:
    id: str
    name: Text
    group: str
    setup: Json
    difficulty: int
    """From 1 to 5: a level for every eight jumps that a solution takes."""


def find(setup: Mapping[str, Any]) -> Puzzle | None:
    """The catalogue puzzle that a setup is. Raises `Unreadable`."""
    return _BY_OPENING.get(set_up(setup))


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
    if board is ENGLISH:
        return Text("English board: vacate %(hole)s, finish anywhere", hole=hole)
    return Text("French board: vacate %(hole)s, finish anywhere", hole=hole)


def _finish_name(board: Layout, hole: str, last: str) -> Text:
    if board is ENGLISH:
        return Text("English board: vacate %(hole)s, finish at %(last)s", hole=hole, last=last)
    return Text("French board: vacate %(hole)s, finish at %(last)s", hole=hole, last=last)


def _group(entry: Entry) -> str:
    if entry.diagonal:
        return "diagonal"
    if entry.start:
        return "partial"
    if not entry.target:
        return "complete"
    return "finish" if len(entry.target.split()) == 1 else "figure"


def _length(setup: Json) -> int:
    """How many jumps a solution takes."""
    return len(setup["start"]) - (len(setup["target"]) if setup["target"] else 1)


def _puzzle(entry: Entry) -> Puzzle:
    board = entry.board
    start = entry.start or [hole for hole in board.holes if hole not in entry.empty.split()]
    setup = normalise(
        {"board": board.id, "diagonal": entry.diagonal, "start": start, "target": entry.target}
    )
    difficulty = 1 + bisect_left(_MOST_JUMPS, _length(setup))
    return Puzzle(entry.id, entry.name, _group(entry), setup, difficulty)


def _place(puzzle: Puzzle) -> tuple[int, bool, int]:
    return GROUPS.index(puzzle.group), puzzle.id not in _OPENERS, _length(puzzle.setup)


def _openings(puzzle: Puzzle) -> list[State]:
    opening = set_up(puzzle.setup)
    if puzzle.group != "complete":
        return [opening]
    full = opening.board.full
    (hole,) = holes_of(full ^ opening.pegs)
    return [opening._replace(pegs=full ^ BIT[image]) for image in images(hole)]


PUZZLES: dict[str, Puzzle] = {
    puzzle.id: puzzle for puzzle in sorted(map(_puzzle, _entries()), key=_place)
}
# Reversed, so that the earlier puzzle wins where two have the same setup.
_BY_OPENING = {
    opening: puzzle for puzzle in reversed(PUZZLES.values()) for opening in _openings(puzzle)
}
