"""A board drawn in text: a line for each row, from the top, and a mark for each hole.

>>> from engine.pegs.boards import ENGLISH, holes_of
>>> marks = read(["...", ".o.", ".......", "...o...", ".......", "...", "..."], ENGLISH)
>>> holes_of(marks[usual_peg(marks)])
['44', '46']
"""

import re
import unicodedata
from collections.abc import Collection, Iterator

from engine.contract import Unreadable
from engine.documents import below_title, lines_of
from engine.pegs.boards import BIT, BOARDS, ENGLISH, SIDE, Hole, Layout, Pattern
from engine.text import Text, excerpt

Marks = dict[str, Pattern]
"""The holes that each mark stands in."""

_BLANK = "␣"
"""Stands for an empty cell of a grid."""
_RINGS = "o○◯0"
_WEIGHTS = {
    mark: weight
    for weight, marks in enumerate((f"_-{_BLANK}", ".·", _RINGS, "x", "●•◉*+1"))
    for mark in marks
}
_MARK = f"[{re.escape(''.join(_WEIGHTS))}#2]"
_SPACING = r"""[\s\u200b\ufeff,;|=\[\]"'\u2500-\u257f]"""
_EMPTY_CELL = re.compile(r"(?<=[|│┃║])[ \t]+(?=[|│┃║])")
_ROW = re.compile(f"[0-7a-g]?{_MARK}{{3,}}[0-7a-g]?")
_HASHED_ROW = re.compile(f"#(?:{_MARK}|{_SPACING})*#(?:[0-7]|{_SPACING})*")
_AXES = [axis[::step] for axis in ("abcdefg", "1234567", "0123456") for step in (1, -1)]
_GRID_LINES = (
    r"^[-+_:]{8,}$",
    r"\+[-+]*\+",
    r"^[-+_:]+$",
    rf"(?<![^-\d\n]{{2}})-++(?![^-\d\n]{{2}})|^{_BLANK}+$",
)
"""From the surest to the least sure: long rules, boxes, short rules, and links between holes."""
_FEWEST_ROWS = 3
"""With so many rows of marks, a text is a drawing, even if it is a faulty one."""
MOST_VACANCIES = 2
"""How many pegs are taken off a full board to begin a game."""


def board_drawn(written: object) -> Layout | None:
    """The board whose shape a drawing has, if it shows."""
    rows = _rows(written)
    boards = _boards_fitting(rows) or _boards_shaped(rows)
    if len(boards) < len(BOARDS):
        return boards[0] if boards else None
    # The corners are filled with one of the marks, so only a full board shows its outline.
    like_corners = _marks(rows, ENGLISH).get(rows[0][0], 0)
    return ENGLISH if like_corners.bit_count() <= MOST_VACANCIES else None


def read(written: object, board: Layout) -> Marks:
    """The one or two marks of a drawing. Empty if it isn't a drawing."""
    rows = _rows(written)
    if not rows:
        return {}
    if len(rows) != SIDE:
        raise Unreadable(Text("The drawing needs 7 rows, and has %(count)s.", count=len(rows)))
    boards = _boards_fitting(rows)
    if board in boards:
        return _marks(rows, board)
    if boards:
        raise Unreadable(Text("The drawing is of another board: %(board)s.", board=boards[0].name))
    for number, (row, holes) in enumerate(zip(rows, _holes_by_row(board), strict=True), 1):
        if not _shows_shape(row, holes):
            raise Unreadable(
                Text(
                    "Row %(row)s of the drawing, “%(text)s”, should show %(count)s holes.",
                    row=number,
                    text=excerpt(row),
                    count=len(holes),
                )
            )
    raise Unreadable(
        Text(
            "Draw with one mark for a peg and one for an empty hole, such as o and a full "
            "stop. This drawing has: %(marks)s",
            marks=excerpt(" ".join(sorted(_marks(rows, board)))),
        )
    )


def usual_peg(marks: Collection[str]) -> str | None:
    """The heavier of two marks. None if they weigh the same, or are commonly used both ways."""
    light, heavy = sorted(marks, key=_WEIGHTS.__getitem__)
    is_open = _WEIGHTS[light] == _WEIGHTS[heavy] or (light == "·" and heavy in _RINGS)
    return None if is_open else heavy


def looks_like_a_peg(mark: str) -> bool:
    """For the mark of a drawing that has no other."""
    return mark == "o" or _WEIGHTS[mark] > _WEIGHTS["o"]


def _rows(written: object) -> list[str]:
    """The marks of each row, less axes, borders and grid lines; nothing, unless it is a drawing."""
    if isinstance(written, list | tuple):
        written = "\n".join(map(str, written))
    if not isinstance(written, str):
        return []
    lines = lines_of(unicodedata.normalize("NFKC", written).lower(), _HASHED_ROW.fullmatch)
    lines = below_title(lines, lambda line: not re.search(r"[^\W\dxo_]", line))
    text = "\n".join(
        re.sub(_SPACING, "", _EMPTY_CELL.sub(_BLANK, line.text)).replace("/", "\n")
        for line in lines
    )
    tries = list(_without_grid_lines(text))
    # A list of holes, such as "11 12" or "44.0", has digits that are no marks.
    drawn = [row for row in tries[0] if _ROW.fullmatch(row) and not re.search("[3-7]", row)]
    closest = min(tries, key=lambda rows: (not _boards_fitting(rows), abs(len(rows) - SIDE)))
    return closest if len(drawn) >= _FEWEST_ROWS or _boards_fitting(closest) else []


def _without_grid_lines(text: str) -> Iterator[list[str]]:
    """The rows with more and more taken for lines, as `+` and `-` may also be marks."""
    for lines in ("", *_GRID_LINES):
        text = re.sub(lines, "", text, flags=re.MULTILINE)
        yield _unframed([row for row in text.split() if row.strip(_BLANK) not in _AXES])


def _unframed(rows: list[str]) -> list[str]:
    """The rows less a border of one mark, and the labels at their ends."""
    while len(rows) > SIDE + 1 and len(set(rows[0] + rows[-1])) == 1:
        rows = rows[1:-1]
    for end, rest in ((0, slice(1, None)), (-1, slice(-1))):
        if "".join(row[end] for row in rows) in _AXES:
            rows = [row[rest] or row for row in rows]
    while min(map(len, rows), default=0) > 2 and _has_sides(rows):
        rows = [row[1:-1] for row in rows]
    return rows


def _has_sides(rows: list[str]) -> bool:
    ends = {row[end] for row in rows for end in (0, -1)}
    return len(rows) == SIDE and len(rows[SIDE // 2]) > SIDE and len(ends) == 1


def _boards_shaped(rows: list[str]) -> list[Layout]:
    return [
        board
        for board in BOARDS.values()
        if len(rows) == SIDE and all(map(_shows_shape, rows, _holes_by_row(board)))
    ]


def _boards_fitting(rows: list[str]) -> list[Layout]:
    """Those of the drawing's shape whose holes would hold one or two known marks."""
    return [
        board
        for board in _boards_shaped(rows)
        if len(marks := _marks(rows, board).keys()) <= 2 and marks <= _WEIGHTS.keys()
    ]


def _holes_by_row(board: Layout) -> list[list[Hole]]:
    return [[hole for hole in board.holes if int(hole[1]) == y] for y in range(SIDE, 0, -1)]


def _shows_shape(row: str, holes: list[Hole]) -> bool:
    """A row has a mark for each hole, and may be padded to seven with one other mark."""
    margin = (SIDE - len(holes)) // 2
    padding = set(row[:margin] + row[SIDE - margin :])
    return len(row) == len(holes) or (len(row) == SIDE and len(padding) == 1)


def _marks(rows: list[str], board: Layout) -> Marks:
    marks: Marks = {}
    for row, holes in zip(rows, _holes_by_row(board), strict=True):
        for hole, mark in zip(holes, row[(len(row) - len(holes)) // 2 :], strict=False):
            marks[mark] = marks.get(mark, 0) | BIT[hole]
    return marks
