"""Holes and jumps as text: `44` and `63/43`, or in algebraic notation `d4` and `f5-d5`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from engine.contract import Unreadable
from engine.documents import below_title, lines_of
from engine.pegs.boards import SIDE, Hole
from engine.text import Text, excerpt

MAX_LENGTH = 10_000
_COLUMNS = "abcdefg"
_DASHES = r"\-\u2010-\u2015\u2212"
_INVISIBLE = r"\s\u200b\ufeff"
_QUOTES = r"""`"'“”‘’«»"""
_GAP = rf"[{_INVISIBLE},;.…|&+!\[\](){{}}{_QUOTES}]"
_NAME = "[1-7a-g][1-7]"
_PAUSE = rf"[{_INVISIBLE}]{{0,20}}"
_LINK = rf"{_PAUSE}(?:[{_DASHES}=]{{0,2}}>|[{_DASHES}]{{1,2}}|[/⁄*x×→⇒]|:(?!\s)|to|à){_PAUSE}"
_CHAIN = rf"{_NAME}(?:{_LINK}{_NAME})+"
_ENDS = rf"(?={_GAP}|\#|$)"
_NUMBERED = rf"\#[0-9]+[.):\ ]\s*{_CHAIN}"
_PIECE = re.compile(
    rf"""(?P<skip>
        (?!{_NUMBERED})\#[^\n]* | (?://|%|```|~~~)[^\n]*
        | [(\[{{] (?![^)\]}}\n]{{0,80}}(?:{_NAME}{_LINK}|{_LINK}{_NAME}))
          (?: [0-9]{{1,2}} | (?=[^)\]}}\n]{{0,80}}[^\W\d]{{3}})[^)\]}}\n]{{1,80}} ) [)\]}}]
        | {_GAP})
    | (?P<chain> {_CHAIN} {_ENDS} (?!{_LINK}{_NAME}) )
    | (?P<number> \#?[0-9]{{1,2}} [.):\ ]{{1,2}} [{_INVISIBLE}(\[]* (?={_CHAIN})
        | [0-9]{{1,2}} [.)] \s* (?={_NAME}\ {_NAME}) )
    | (?P<pair> {_NAME} \ * {_NAME} {_ENDS} (?!{_LINK}{_NAME}) )
    | (?P<fault> [^\s,;]+ )""",
    re.VERBOSE,
)
_BLANKS = re.compile(f"[{_INVISIBLE}]+")
_SEPARATORS = re.compile(rf"[{_INVISIBLE}{_DASHES},;|/\[\](){{}}{_QUOTES}]+")
# A spreadsheet may write 44 as 44.0, and a typed list may end with a full stop.
_HOLE = re.compile(r"([0-9]{2}|[a-g][1-7])(?:\.0*)?")
_LABEL = re.compile(
    rf"(?!\W*{_CHAIN})(?=[^\n:]*[^\W\d_]{{3}})[^\n:]{{0,120}}:[ \t]*"
    rf"(?=(?:[0-9]{{1,2}}[.)] ?)?[(\[]?{_CHAIN})"
)
_ALONE = re.compile(rf"(?<![\w{_DASHES}])({_NAME}){_LINK}({_NAME})")


class Written(NamedTuple):
    """One jump of a text, or a word that isn't one."""

    at: int
    """Where it starts in the text."""
    move: int
    """Which chain it belongs to, from 1."""
    origin: str
    landing: str = ""
    """Empty for an unreadable word, which is then `origin`."""

    def action(self, from_bottom: bool = False) -> str:
        if not self.landing:
            return self.origin
        return f"{_lucas(self.origin, from_bottom)}/{_lucas(self.landing, from_bottom)}"


def scan(text: str, has_title: bool = False) -> Iterator[Written]:
    """The jumps of a text, up to its first unreadable word. With `has_title`, it may have one."""
    plain, move = _plain(text), 0
    for piece in _PIECE.finditer(plain, _title_length(plain) if has_title else 0):
        if piece["skip"] or (piece["number"] and not _may_be_hole(piece["number"], move + 1)):
            continue
        move += 1
        if piece["fault"] or piece["number"]:
            yield Written(piece.start(), move, text[piece.start() : piece.end()].strip())
            return
        holes = list(re.finditer(_NAME, piece[0]))
        for origin, landing in pairwise(holes):
            yield Written(piece.start() + origin.start(), move, origin[0], landing[0])


def read_jump(text: str) -> str:
    for attempt in (text, _BLANKS.sub("", text)):
        jumps = list(scan(attempt))
        if len(jumps) == 1 and jumps[0].landing:
            return jumps[0].action()
    raise not_a_jump(text)


def not_a_jump(text: str) -> Unreadable:
    return Unreadable(
        Text(
            "“%(text)s” is not a jump. Write the hole that the peg leaves, then the hole "
            "where it lands, like 63/43.",
            text=excerpt(text),
        )
    )


def split(jump: str) -> tuple[Hole, Hole]:
    """The origin and the landing hole of a well-written jump."""
    return jump[:2], jump[3:]


def group(jumps: Iterable[str]) -> list[list[str]]:
    """Jumps as moves: consecutive jumps by one peg are one move."""
    moves: list[list[str]] = []
    last_landing = None
    for jump in jumps:
        origin, landing = split(jump)
        if origin != last_landing:
            moves.append([])
        moves[-1].append(jump)
        last_landing = landing
    return moves


def write_line(jumps: Iterable[str]) -> str:
    """
    >>> write_line(["63/43", "43/45", "25/23"])
    '63/43/45, 25/23'
    """
    return ", ".join(move[0][:2] + "".join(jump[2:] for jump in move) for move in group(jumps))


def algebraic(hole: Hole) -> str:
    """
    >>> algebraic("46")
    'd2'
    """
    return f"{_COLUMNS[int(hole[0]) - 1]}{SIDE + 1 - int(hole[1])}"


def read_holes(written: object) -> list[Hole]:
    """The holes in a list, or in a text with any usual separator. They may be off the board."""
    if written is None:
        return []
    if isinstance(written, str):
        written = "\n".join(line.text for line in below_title(lines_of(written)))
    items = written if isinstance(written, list | tuple) else [written]
    return [_read_hole(word) for item in items for word in _words(item)]


def check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise Unreadable(Text("The text is over %(limit)s characters.", limit=MAX_LENGTH))


def _plain(text: str) -> str:
    """In lower case and ordinary characters, each where it was."""
    forms = (unicodedata.normalize("NFKC", char).lower() for char in text.replace("\r", "\n"))
    return "".join(form if len(form) == 1 else char for form, char in zip(forms, text, strict=True))


def _title_length(plain: str) -> int:
    """How much comes before the moves: lines of words with no jump, and a label with its colon."""
    lines = lines_of(plain, re.compile(_NUMBERED).match)
    lines = below_title(lines, lambda line: _has_jump(line) and not line.endswith(":"))
    above = plain.split("\n")[: lines[0].number - 1] if lines else []
    start = sum(len(line) + 1 for line in above)
    label = _LABEL.match(plain, start)
    return label.end() if label else start


def _has_jump(line: str) -> bool:
    """A title may name holes, as “from 44 to 44” does, but not two that are a jump apart."""
    pairs = _ALONE.findall(line)
    return any(abs(int(_lucas(one)) - int(_lucas(two))) in (2, 18, 20, 22) for one, two in pairs)


def _may_be_hole(number: str, expected: int) -> bool:
    """With no stop after it, a number that is out of turn is more likely half a jump."""
    digits = number.strip("([ \n\t")
    return digits.isdigit() and int(digits) != expected


def _lucas(name: str, from_bottom: bool = False) -> Hole:
    if name[0] not in _COLUMNS:
        return name
    row = int(name[1])
    return f"{_COLUMNS.index(name[0]) + 1}{row if from_bottom else SIDE + 1 - row}"


def _words(item: object) -> list[object]:
    if not isinstance(item, str):
        return [item]
    return [word for word in _SEPARATORS.split(unicodedata.normalize("NFKC", item)) if word]


def _read_hole(word: object) -> Hole:
    match = _HOLE.fullmatch(str(word).lower())
    if not match:
        raise Unreadable(
            Text(
                "“%(text)s” is not a hole. Write two digits, the column then the row, like 44.",
                text=excerpt(word),
            )
        )
    return _lucas(match[1])
