"""Text and JSON that people supply, however an editor, a shell or a forum left them."""

import json
import math
import re
from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

from engine.contract import Json, Unreadable
from engine.text import Text

MAX_LINE_LENGTH = 1_000_000
_COMMENTS = ("#", "//", "```", "~~~")
_INVISIBLE = "\ufeff\u200b"
_WORD = re.compile(r"[^\W\d_]{3}")
_DATA = re.compile(r'^\[|[{}]|"\s*:|[0-9]{30}')


class Line(NamedTuple):
    number: int
    text: str


def decode(data: bytes) -> str:
    """The text of a file in UTF-8 or UTF-16. Any other byte becomes U+FFFD, as in a browser."""
    return data.decode(json.detect_encoding(data), errors="replace")


def lines_of(text: str, is_content: Callable[[str], object] = lambda text: False) -> list[Line]:
    """Each line, stripped and with its number, less blank ones, comments and code fences.

    `is_content` keeps a line that only looks like a comment, such as the row `##ooo##`.
    """
    # Not splitlines(): JSON strings may hold U+2028 and its like.
    stripped = (line.strip().strip(_INVISIBLE).strip() for line in re.split("\r\n?|\n", text))
    return [
        Line(number, line)
        for number, line in enumerate(stripped, 1)
        if line and (not line.startswith(_COMMENTS) or is_content(line))
    ]


def below_title(
    lines: list[Line], is_content: Callable[[str], object] = lambda text: False
) -> list[Line]:
    """The lines from the first that is not a title. If they are all words, none is a title.

    A title has a word of three letters, and nothing of JSON. `is_content` keeps a line that only
    looks like one, such as the row `xxoxx`.

    >>> below_title(lines_of("My deals\\n# hard\\n12\\nThanks"))
    [Line(number=3, text='12'), Line(number=4, text='Thanks')]
    """
    for index, (_, text) in enumerate(lines):
        if not _WORD.search(text) or _DATA.search(text) or is_content(text):
            return lines[index:]
    return lines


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
