"""Text and JSON that people supply, however an editor, a shell or a forum left them."""

import codecs
import json
import math
from typing import Any, NamedTuple, NoReturn

from engine.contract import Json, Unreadable
from engine.text import Text

MAX_LINE_LENGTH = 1_000_000
_COMMENTS = ("#", "//", "```", "~~~")


class Line(NamedTuple):
    number: int
    text: str


def decode(data: bytes) -> str:
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if is_utf16 else "utf-8", errors="replace")


def lines_of(text: str) -> list[Line]:
    """Each line with its number in the file, less blanks, comments and code fences."""
    # Not splitlines(): JSON strings may hold U+2028 and its like.
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    stripped = (line.strip().lstrip("\ufeff").strip() for line in lines)
    return [
        Line(number, line)
        for number, line in enumerate(stripped, 1)
        if line and not line.startswith(_COMMENTS)
    ]


def read_row(line: str) -> Json:
    if len(line) > MAX_LINE_LENGTH:
        raise Unreadable(Text("The line is over %(limit)s characters.", limit=MAX_LINE_LENGTH))
    try:
        row: Any = JSON.decode(line)
    except (ValueError, RecursionError) as error:
        raise Unreadable(Text("The line is not JSON: %(cause)s.", cause=str(error))) from None
    if not isinstance(row, dict):
        raise Unreadable(Text("Each line must be one JSON object."))
    return row


def _finite(text: str) -> float:
    """Python reads 1e999 as infinity, and would write that back as `Infinity`."""
    if math.isinf(number := float(text)):
        raise ValueError(f"{text[:40]} is too large a number")
    return number


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON value")


JSON = json.JSONDecoder(parse_constant=_refuse_constant, parse_float=_finite)
