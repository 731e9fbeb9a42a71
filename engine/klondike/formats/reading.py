"""Splits a text into its deals, and hands each to its format."""

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import accumulate

from engine.contract import Unreadable
from engine.documents import JSON, MAX_LINE_LENGTH, Line, lines_of, read_row
from engine.klondike.deal import COLUMN_SIZES
from engine.klondike.formats import base, objects, pysol, shootme
from engine.klondike.formats.base import Found
from engine.text import Text, excerpt

_OPENS_INDENTED_JSON = re.compile(r"""(\[\s*)?\{\s*["']|\[\s*\{$""")
_BETWEEN_ITEMS = re.compile(r"[\s,]*")
_GAMES = re.compile(r'"games"\s*:\s*\[')
_LONG_NUMBER = re.compile(r"(?=.*[0-9]{12})[0-9A-Za-z]{40,}")
_SECOND_COLUMN = re.compile(r"\w{2,3}\s*-\s*\w{2,3}")

Read = tuple[int, list[Found]]
"""The index of the first line that is left, and what was found."""


def read_deals(text: str, *, has_bad_lines: bool = False) -> Iterator[Found]:
    """Words between deals are passed over, unless no deal is found at all.

    With `has_bad_lines`, JSON Lines keeps one result for each line, below any heading.
    """
    reader = _Reader(lines_of(text))
    is_strict = has_bad_lines and (
        reader.is_json_lines or not any(found.format for found in read_deals(text))
    )
    index, has_found = 0, False
    while index < len(reader.lines):
        line = reader.lines[index]
        if read := reader.deals_at(index):
            index, found = read
        else:
            is_heading = not has_found and (line.text[0].isupper() or line.text.endswith(":"))
            is_skipped = _is_words(line.text) and (is_heading or not is_strict)
            index, found = index + 1, [] if is_skipped else [_unrecognised(line)]
        has_found = has_found or bool(found)
        yield from found
    if not has_found:
        yield from map(_unrecognised, reader.lines)


class _Reader:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.text = "\n".join(line.text for line in lines)
        self.starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
        self.is_json_lines = any(map(_is_object, lines))

    def deals_at(self, index: int) -> Read | None:
        line = self.lines[index]
        if len(line.text) > MAX_LINE_LENGTH and self.is_json_lines:
            return index + 1, [_bad_row(line)]
        if line.text.startswith(("{", "[")):
            return self._json(index)
        if pysol.TALON.match(line.text):
            end = self._end(index, _goes_on_with_board)
            return end, [pysol.read_board(self.lines[index:end])]
        if pysol.NUMBERED.match(line.text):
            return index + 1, [pysol.read_number(line)]
        if _is_digits(line.text):
            end = self._end(index, _goes_on_with_digits)
            return end, [shootme.read_digits(self.lines[index:end])]
        if _opens_layout(self.lines[index : index + 3]):
            end = self._end(index, _goes_on_with_layout)
            return end, [shootme.read_layout(self.lines[index:end])]
        return None

    def _end(self, index: int, goes_on: Callable[[list[Line], str], bool]) -> int:
        taken = [self.lines[index]]
        while (end := index + len(taken)) < len(self.lines) and goes_on(
            taken, self.lines[end].text
        ):
            taken.append(self.lines[end])
        return end

    def _json(self, index: int) -> Read | None:
        line, start = self.lines[index], self.starts[index]
        try:
            value, end = JSON.raw_decode(self.text, start)
        except (ValueError, RecursionError) as error:
            return self._broken_json(index, error)
        after = self._index_at(end - 1) + 1
        is_list = isinstance(value, list) and any(isinstance(item, dict) for item in value)
        is_row = self.is_json_lines and after == index + 1
        has_more = self.text[end : self.starts[after] - 1].strip(" ,;" * (not is_row))
        if has_more or not (isinstance(value, dict) or (is_list and not is_row)):
            if after == index + 1:
                return after, [_bad_row(line)]
            reason = Text("The JSON must be one object, or a list of them, and nothing more.")
            return after, [Found(self.lines[after - 1].number, None, fault=reason)]
        if is_list:
            return after, list(self._items(start + 1))
        games = "tableau" not in value and _GAMES.search(self.text, start, end)
        if games and value.get("games"):
            return after, list(self._items(games.end()))
        return after, [objects.read_object(value, self.lines[index:after])]

    def _items(self, start: int) -> Iterator[Found]:
        """Those of a list that is known to be valid, each with its own lines."""
        while True:
            gap = _BETWEEN_ITEMS.match(self.text, start)
            if self.text[start := gap.end() if gap else start] == "]":
                return
            value, end = JSON.raw_decode(self.text, start)
            texts, first = self.text[start:end].split("\n"), self._index_at(start)
            source = [Line(self.lines[first + n].number, text) for n, text in enumerate(texts)]
            if isinstance(value, dict):
                yield objects.read_object(value, source)
            else:
                yield Found(source[0].number, None, fault=Text("Each deal must be a JSON object."))
            start = end

    def _broken_json(self, index: int, error: Exception) -> Read | None:
        """A broken row is one bad line. Broken indented JSON has no end that can be trusted."""
        line, following = self.lines[index], self.lines[index + 1 : index + 2]
        opening = "".join(each.text for each in (line, *following))
        is_indented = following and line.text[-1] in "[{," and _OPENS_INDENTED_JSON.match(opening)
        if self.is_json_lines or not is_indented:
            return index + 1, [_bad_row(line)]
        cause, rest = str(error), self.text[self.starts[index] :]
        if isinstance(error, json.JSONDecodeError):
            line, cause = self.lines[self._index_at(error.pos)], error.msg
        name = base.EXPORT if '"setup"' in rest else base.SETUP
        name = base.SOLVITAIRE if "tableau piles" in rest else name
        reason = Text("The JSON is broken here or just above: %(cause)s.", cause=cause)
        return len(self.lines), [Found(line.number, name, fault=reason)]

    def _index_at(self, offset: int) -> int:
        return min(bisect_right(self.starts, offset), len(self.lines)) - 1


def _is_object(line: Line) -> bool:
    with suppress(Unreadable):
        return line.text.startswith("{") and read_row(line.text) is not None
    return False


def _bad_row(line: Line) -> Found:
    try:
        return objects.read_object(read_row(line.text), [line])
    except Unreadable as refusal:
        return Found(line.number, None, fault=refusal.reason)


def _unrecognised(line: Line) -> Found:
    if line.text.isascii() and line.text.isdigit() and len(line.text) <= 20:
        reason = Text("If this is a PySolFC deal number, write pysol:%(number)s.", number=line.text)
    else:
        reason = Text(
            "“%(text)s” is not JSON, nor the start of a PySolFC board (Talon:), a PySolFC number "
            "(pysol:32001), ShootMe’s 156 digits or a Klondike-Solver layout.",
            text=excerpt(line.text),
        )
    return Found(line.number, None, fault=reason)


def _is_words(text: str) -> bool:
    """A title or a note, with nothing of what a damaged deal would still have."""
    is_data = text.isdigit() or re.search(r'[{}]|"\s*:|[0-9]{30}', text)
    return not is_data and not _is_cards(text)


def _is_cards(text: str) -> bool:
    words = base.words_in(text[:1000])
    return 2 * sum(bool(base.card_in(word)) for word in words) > len(words)


def _is_digits(text: str) -> bool:
    """A few letters among them are slips, which the format names."""
    digits = shootme.digits_in(text[:1000])
    return bool(_LONG_NUMBER.fullmatch(digits)) and sum(map(str.isalpha, digits)) <= 3


def _goes_on_with_board(taken: list[Line], text: str) -> bool:
    if text.startswith(("{", "[")) or pysol.TALON.match(text):
        return False
    return _is_cards(text) or (len(taken) <= len(COLUMN_SIZES) and not _is_title_below(text))


def _is_title_below(text: str) -> bool:
    """Rather than a column with a slip in it."""
    return "<" not in text and any(len(word) > 3 for word in base.words_in(text))


def _goes_on_with_digits(taken: list[Line], text: str) -> bool:
    """Mail and forums fold long lines."""
    more = shootme.digits_in(text)
    length = sum(len(shootme.digits_in(line.text)) for line in taken)
    return more.isdigit() and length + len(more) <= shootme.LENGTH


def _opens_layout(lines: list[Line]) -> bool:
    """A lone card, then a card and a hidden one. Above them may be the waste's line, numbered 0."""
    if (label := shootme.LABEL.match(lines[0].text)) and int(label[1]) == 0:
        return len(lines) > 1 and bool(shootme.LABEL.match(lines[1].text))
    texts = [shootme.LABEL.sub("", line.text, count=1).strip() for line in lines]
    return len(texts) > 1 and bool(base.card_in(texts[0]) and _SECOND_COLUMN.fullmatch(texts[1]))


def _goes_on_with_layout(taken: list[Line], text: str) -> bool:
    last, label = shootme.LABEL.match(taken[-1].text), shootme.LABEL.match(text)
    if last:
        return bool(label and int(label[1]) > int(last[1]))
    return len(taken) < shootme.PILES and _is_cards(text)
