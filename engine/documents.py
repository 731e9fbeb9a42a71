"""The lines of a text that people supply, however an editor, a shell or a forum left it."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple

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
