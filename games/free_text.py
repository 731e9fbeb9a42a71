"""Tidies what a visitor writes for others to read, such as a title or a nickname."""

import re
import unicodedata

from engine.text import Text
from games.refusals import Code, RequestError

_JOINERS = "\u200c\u200d"
"""Invisible, but some scripts and emoji need them."""
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
"""Letters and symbols that draw nothing."""


def one_line(typed: str, most: int) -> str:
    """The text with single spaces, and nothing that could hide or reorder its neighbours.

    It is empty if nothing in it shows. Raises `RequestError` past `most` characters.
    """
    return _within(_tidy(typed), most)


def several_lines(typed: str, most: int) -> str:
    """Like `one_line`, but it keeps line breaks, with at most one empty line in a row."""
    lines = "\n".join(map(_tidy, typed.splitlines()))
    return _within(re.sub(r"\n{3,}", "\n\n", lines).strip(), most)


def folded(line: str) -> str:
    """A key that is the same for lines that differ only in case, width or invisible marks."""
    plain = unicodedata.normalize("NFKC", line).casefold()
    return "".join(each for each in plain if unicodedata.category(each) not in ("Cf", "Mn")).strip()


def _tidy(typed: str) -> str:
    kept = "".join(each for each in " ".join(typed.split()) if _is_kept(each))
    line = unicodedata.normalize("NFC", " ".join(kept.split()))
    return line if folded(line) else ""


def _within(text: str, most: int) -> str:
    if len(text) > most:
        reason = Text("That is too long. Use at most %(most)s characters.", most=most)
        raise RequestError(Code.MALFORMED, reason)
    return text


def _is_kept(character: str) -> bool:
    is_control = unicodedata.category(character) in ("Cc", "Cf", "Cs")
    return character in _JOINERS or not (is_control or character in _BLANKS)
