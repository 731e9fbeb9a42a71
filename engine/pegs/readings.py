"""A start or a target as it was written, and which way round a drawing of it is meant."""

from collections.abc import Mapping
from itertools import product
from typing import Any, NamedTuple

from engine.contract import Unreadable
from engine.pegs import drawings, rules
from engine.pegs.boards import BIT, Layout, Pattern
from engine.pegs.notation import check_length, read_holes
from engine.pegs.state import State
from engine.text import Text, excerpt

PARTS = {"start": Text("Start"), "target": Text("Target")}


class Reading(NamedTuple):
    pegs: Pattern
    peg: str = ""
    """The mark taken for a peg. Empty for a list of holes."""
    hole: str = ""
    """The mark taken for an empty hole."""
    is_usual: bool = True

    @property
    def remark(self) -> Text | None:
        if self.peg:
            return Text("The drawing was read with “%(mark)s” as a peg.", mark=self.peg)
        if self.hole:
            return Text("The drawing was read with “%(mark)s” as an empty hole.", mark=self.hole)
        return None


class Ambiguous(Unreadable):
    """A drawing that makes as much sense with either mark for its pegs."""

    def __init__(self, part: str, choices: list[Reading]) -> None:
        one, other = (choice.peg for choice in choices)
        question = Text("Which mark is the peg, “%(one)s” or “%(other)s”?", one=one, other=other)
        self.question = about(part, question)
        self.choices = choices
        super().__init__(
            Text("%(question)s Give it as “peg” in the setup.", question=self.question)
        )


def about(part: str, reason: Text) -> Text:
    return Text("%(part)s: %(reason)s", part=PARTS[part], reason=reason)


def check_hole(hole: str, board: Layout) -> None:
    if hole not in board.holes:
        raise Unreadable(Text("There is no hole %(hole)s on this board.", hole=excerpt(hole)))


def read_part(setup: Mapping[str, Any], part: str, board: Layout) -> Reading:
    """The start or the target, listed or drawn. Raises `Unreadable`, which may be `Ambiguous`."""
    try:
        choices = _readings(setup, part, board)
    except Unreadable as fault:
        raise Unreadable(about(part, fault.reason)) from None
    if len(choices) == 1:
        return choices[0]
    meant = {pair[part == "target"] for pair in _likely_pairs(setup, board)}
    if len(meant) != 1:
        raise Ambiguous(part, choices)
    return meant.pop()


def _likely_pairs(setup: Mapping[str, Any], board: Layout) -> list[tuple[Reading, Reading]]:
    """Each way to read the start and the target together, of those that make the most sense."""
    starts = _readings_or(setup, "start", board, unknown=board.full)
    targets = _readings_or(setup, "target", board, unknown=0)
    pairs = [
        (start, target)
        for start, target in product(starts, targets)
        # Two drawings in the same marks mean the same by them.
        if not (start.peg and start.peg == target.hole and start.hole == target.peg)
    ]
    diagonal = setup.get("diagonal") is True
    possible = [pair for pair in pairs if _has_pegs_to_take(pair[0].pegs, pair[1].pegs)]
    most_usual = max(map(_count_usual, possible), default=0)
    for among, count in ((pairs, len(PARTS)), (possible, most_usual)):
        usual = [pair for pair in among if _count_usual(pair) == count]
        states = [State(board, diagonal, start.pegs, target.pegs) for start, target in usual]
        if usual and not any(map(_seems_inside_out, states)):
            return usual
    return possible


def _count_usual(pair: tuple[Reading, Reading]) -> int:
    return sum(reading.is_usual for reading in pair)


def _seems_inside_out(state: State) -> bool:
    """Games start from a full board less a peg or two, and end with few pegs, not the reverse."""
    if state.target.bit_count() >= len(state.board.holes) - 1:
        return True
    is_playable = _has_pegs_to_take(state.pegs, state.target) and rules.legal(state)
    return state.pegs.bit_count() <= drawings.MOST_VACANCIES and not is_playable


def _has_pegs_to_take(start: Pattern, target: Pattern) -> bool:
    return start.bit_count() > max(1, target.bit_count())


def _readings_or(
    setup: Mapping[str, Any], part: str, board: Layout, unknown: Pattern
) -> list[Reading]:
    """A part that is missing or faulty says nothing of how to read the other."""
    try:
        return _readings(setup, part, board) if setup.get(part) else [Reading(unknown)]
    except Unreadable:
        return [Reading(unknown)]


def _readings(setup: Mapping[str, Any], part: str, board: Layout) -> list[Reading]:
    written, named = setup.get(part), setup.get("peg")
    check_length(str(written))
    marks = drawings.read(written, board)
    if not marks:
        return [Reading(_listed(written, board))]
    peg = None if named is None else str(named).lower()
    if len(marks) == 1:
        (mark,) = marks
        is_full = drawings.looks_like_a_peg(mark) if peg is None else mark == peg
        return [Reading(board.full, peg=mark) if is_full else Reading(0, hole=mark)]
    if peg is not None and peg not in marks:
        raise Unreadable(Text("“peg” is “%(text)s”, which the drawing lacks.", text=excerpt(named)))
    usual = peg or drawings.usual_peg(marks)
    return [
        Reading(marks[mark], mark, other, mark == usual)
        for mark, other in zip(marks, reversed(marks), strict=True)
        if peg in (None, mark)
    ]


def _listed(written: object, board: Layout) -> Pattern:
    pattern = 0
    for hole in read_holes(written):
        check_hole(hole, board)
        if pattern & BIT[hole]:
            raise Unreadable(Text("Hole %(hole)s is repeated.", hole=hole))
        pattern |= BIT[hole]
    return pattern
