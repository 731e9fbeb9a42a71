"""Moves as text: `draw`, and `3:4-7` for the last four cards of column 3 to column 7."""

import re
import unicodedata
from typing import NamedTuple

from engine.contract import Unreadable
from engine.text import Text, excerpt

DRAW = "draw"

_MOVE = re.compile(r"(10|[1-9]):(1[0-3]|[1-9])[-‐‑–—−](10|[1-9])")


class Move(NamedTuple):
    """A move of cards. Columns count from 0 here, and from 1 in its text."""

    source: int
    size: int
    target: int

    @property
    def piece(self) -> str:
        """The cards that it picks up, such as `3:4`."""
        return f"{self.source + 1}:{self.size}"

    def __str__(self) -> str:
        return f"{self.piece}-{self.target + 1}"


def read_move(text: str) -> str:
    move = "".join(unicodedata.normalize("NFKC", text).split()).lower()
    return DRAW if move == DRAW else str(split(move))


def split_line(text: str) -> list[str]:
    """The moves of one text, less its separators, brackets, stops and move numbers."""
    joined = re.sub(r" ?([-‐‑–—−:]) ?", r"\1", " ".join(text.split()))
    return re.findall(r"""[^\s,;.()\[\]"']+""", re.sub(r"(?<!\S)\d+[.)]", " ", joined))


def split(move: str) -> Move:
    """The parts of a move that isn't a draw. Raises `Unreadable`."""
    if not (found := _MOVE.fullmatch(move)):
        raise Unreadable(
            Text(
                "“%(text)s” is not a move. Write draw, or a move like 3:4-7, which takes the "
                "last four cards of column 3 to column 7.",
                text=excerpt(move),
            )
        )
    return Move(int(found[1]) - 1, int(found[2]), int(found[3]) - 1)
