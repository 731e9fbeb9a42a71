"""A start or a target drawn in text: a line for each row, from the top, and a mark for each hole.

>>> from engine.pegs.boards import ENGLISH
>>> read(["...", ".o.", ".......", "...o...", ".......", "...", "..."], ENGLISH).pegs
['44', '46']
"""

import re
import unicodedata
from typing import NamedTuple

from engine.contract import Unreadable
from engine.pegs.boards import BOARDS, SIDE, Hole, Layout
from engine.pegs.notation import content_lines
from engine.text import Text, excerpt

_MARKS = "●•◉x*1o○◯0·._-"
"""Of two marks, the earlier is the peg."""
_EMPTY_ALONE = "○◯0·._-"
_SPACING = re.compile(r"""[\s\u200b\ufeff,;|\[\]"']""")
_FRAME = re.compile(r"abcdefg|1234567|\+[-+]*\+")
_ROW = re.compile(f"[1-7]?[{re.escape(_MARKS)}#2]{{3,}}[1-7]?")
_FEWEST_ROWS = 3
"""With so many rows of marks, a text is a drawing, even if it is a faulty one."""


class Drawing(NamedTuple):
    pegs: list[Hole]
    remark: Text
    """Which mark was taken for a peg."""


def board_drawn(written: object) -> Layout | None:
    """The board whose shape a drawing has, if it shows."""
    rows = _rows(written)
    for board in BOARDS.values():
        if len(rows) == SIDE and all(map(_shows_shape, rows, _holes_by_row(board))):
            inside = set(_marks(rows, board).values())
            square_rows = [row for row in (rows[0], rows[-1]) if len(row) == SIDE]
            if not inside & {row[0] for row in square_rows}:
                return board
    return None


def read(written: object, board: Layout, peg: object = None) -> Drawing | None:
    """None if it isn't a drawing. `peg` says which mark is the peg, in place of the usual one."""
    rows = _rows(written)
    if not rows:
        return None
    if len(rows) != SIDE:
        raise Unreadable(Text("The drawing needs 7 rows, and has %(count)s.", count=len(rows)))
    if (drawn := board_drawn(written)) not in (None, board):
        raise Unreadable(Text("The drawing is of another board: %(board)s.", board=drawn.name))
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
    marks = _marks(rows, board)
    used = set(marks.values())
    if len(used) > 2 or not used <= set(_MARKS):
        raise Unreadable(
            Text(
                "Draw with one mark for a peg and one for an empty hole, such as o and a full "
                "stop. This drawing has: %(marks)s",
                marks=excerpt(" ".join(sorted(used))),
            )
        )
    mark = _peg_mark(used, peg)
    remark = (
        Text("The drawing was read with “%(mark)s” as a peg.", mark=mark)
        if mark in used
        else Text("The drawing was read with “%(mark)s” as an empty hole.", mark=min(used))
    )
    return Drawing(sorted(hole for hole in marks if marks[hole] == mark), remark)


def _peg_mark(used: set[str], chosen: object) -> str:
    if chosen is None:
        usual = min(used, key=_MARKS.index)
        return "" if len(used) == 1 and usual in _EMPTY_ALONE else usual
    mark = str(chosen).lower()
    if mark not in used and len(used) > 1:
        raise Unreadable(
            Text("“peg” is “%(text)s”, which the drawing lacks.", text=excerpt(chosen))
        )
    return mark


def _rows(written: object) -> list[str]:
    """The marks of each row; nothing, unless it is a drawing."""
    if isinstance(written, list | tuple):
        written = "\n".join(map(str, written))
    if not isinstance(written, str):
        return []
    lines = content_lines(unicodedata.normalize("NFKC", written).lower())
    rows = [_SPACING.sub("", row) for line in lines for row in line.split("/")]
    rows = [row for row in rows if row and not _FRAME.fullmatch(row)]
    for end, labelled in ((0, slice(1, None)), (-1, slice(-1))):
        if "".join(row[end] for row in rows) in ("1234567", "7654321"):
            rows = [row[labelled] or row for row in rows]
    # A list of holes, such as "11 12" or "44.0", has digits that are no marks.
    drawn = [row for row in rows if _ROW.fullmatch(row) and not re.search("[3-7]", row)]
    return rows if len(drawn) >= _FEWEST_ROWS else []


def _holes_by_row(board: Layout) -> list[list[Hole]]:
    return [[hole for hole in board.holes if int(hole[1]) == y] for y in range(SIDE, 0, -1)]


def _shows_shape(row: str, holes: list[Hole]) -> bool:
    """A row has a mark for each hole, and may be padded to seven with one other mark."""
    margin = (SIDE - len(holes)) // 2
    padding = set(row[:margin] + row[SIDE - margin :])
    return len(row) == len(holes) or (len(row) == SIDE and len(padding) == 1)


def _marks(rows: list[str], board: Layout) -> dict[Hole, str]:
    return {
        hole: mark
        for row, holes in zip(rows, _holes_by_row(board), strict=True)
        for hole, mark in zip(holes, row[(len(row) - len(holes)) // 2 :], strict=False)
    }
