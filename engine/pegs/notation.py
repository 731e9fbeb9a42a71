"""Holes and jumps as text: `44`, `63/43`."""

import re
import unicodedata

from engine.contract import Unreadable
from engine.pegs.boards import Hole
from engine.text import Text, excerpt

_DASHES = r"\-\u2010-\u2015\u2212"
_INVISIBLE = r"\s\u200b\ufeff"
_BLANKS = re.compile(f"[{_INVISIBLE}]+")
_JUMP = re.compile(f"([1-7]{{2}})[/{_DASHES}]?([1-7]{{2}})")
_SEPARATORS = re.compile(rf"""[{_INVISIBLE}{_DASHES},;|/\[\](){{}}"'“”‘’«»]+""")
# A spreadsheet may write 44 as 44.0, and a typed list may end with a full stop.
_HOLE = re.compile(r"([0-9]{2})(?:\.0*)?")


def read_jump(text: str) -> str:
    match = _JUMP.fullmatch(_BLANKS.sub("", unicodedata.normalize("NFKC", text)))
    if not match:
        raise Unreadable(
            Text(
                "“%(text)s” is not a jump. Write the hole that the peg leaves, then the hole "
                "where it lands, like 63/43.",
                text=excerpt(text),
            )
        )
    return f"{match[1]}/{match[2]}"


def split(jump: str) -> tuple[Hole, Hole]:
    """The origin and the landing hole of a well-written jump."""
    return jump[:2], jump[3:]


def read_holes(written: object) -> list[Hole]:
    """The holes in a list, or in a text with any usual separator. They may be off the board."""
    if written is None:
        return []
    items = written if isinstance(written, list | tuple) else [written]
    return [_read_hole(word) for item in items for word in _words(item)]


def _words(item: object) -> list[object]:
    if not isinstance(item, str):
        return [item]
    return [word for word in _SEPARATORS.split(unicodedata.normalize("NFKC", item)) if word]


def _read_hole(word: object) -> Hole:
    match = _HOLE.fullmatch(str(word))
    if not match:
        raise Unreadable(
            Text(
                "“%(text)s” is not a hole. Write two digits, the column then the row, like 44.",
                text=excerpt(word),
            )
        )
    return match[1]
