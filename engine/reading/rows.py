"""Splits a text into its setups, and hands each to its format."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from engine.contract import Json
from engine.documents import Line, below_title, lines_of
from engine.reading.exports import is_export, read_export
from engine.reading.found import SETUP, Found, ObjectReader, attempt
from engine.reading.json_text import JsonText
from engine.text import Text, excerpt

_MOST_LINES = 600
"""The most that one setup in a text format may take, with its moves."""
_DIVIDER = r"[-=_*]{3,}"
_NOT_UNICODE = Text("A character here is not in UTF-8 or UTF-16. Save the file as UTF-8.")


class TextFormat(NamedTuple):
    name: Text
    length: Callable[[Sequence[Line]], int]
    """How many of these lines, from the first, are one setup. 0 if they are of another format."""
    read: Callable[[Sequence[Line]], Json]
    """The setup that those lines give. Raises `Fault`."""
    remarks: Callable[[Json], tuple[Text, ...]] = lambda setup: ()


class Writer(NamedTuple):
    name: Text
    write: Callable[[Json], str]


def one_line(start: re.Pattern[str]) -> Callable[[Sequence[Line]], int]:
    return lambda lines: 1 if start.match(lines[0].text) else 0


@dataclass(frozen=True)
class Formats:
    """What a game reads, beyond its JSON setups and exports."""

    texts: tuple[TextFormat, ...] = ()
    """The first that fits reads the lines."""
    read_object: ObjectReader = lambda value, source: Found(source[0].number, SETUP, value)
    """For a game that also takes other programs' JSON, or finds the line of a fault."""
    fillers: tuple[str, ...] = ()
    """Patterns of the lines that other programs print with a setup, and that add nothing to it."""
    is_data: Callable[[str], bool] = lambda text: False
    """Whether a line that no format fits is part of a setup all the same, and so no title."""
    advice: Text | None = None
    """What to write in place of a line that no format fits."""
    uncomment: Callable[[str], str] = lambda text: text
    """Rewrites the lines that only look like comments, and keeps every line in its place."""


def read_setups(text: str, kind: str, formats: Formats) -> Iterator[Found]:
    """Every setup of a text, and a fault for every other line below the title.

    >>> [found.line for found in read_setups('Title\\n{"id": 1}\\nWords', "pegs", Formats())]
    [2, 3]
    """
    reader = _Reader(formats.uncomment(text), kind, formats)
    return reader.rows_from(reader.title_length())


class _Reader:
    def __init__(self, text: str, kind: str, formats: Formats) -> None:
        self.kind, self.formats = kind, formats
        filler = re.compile("|".join([_DIVIDER, *formats.fillers]), re.IGNORECASE)
        self.lines = [line for line in lines_of(text) if not filler.fullmatch(line.text)]
        self.json = JsonText(self.lines, self._read_object)

    def title_length(self) -> int:
        """Counts the lines of the title.

        Above JSON Lines or a fault, words may be a bad row. A title there must look like a
        heading: it doesn't start in lower case, or else it ends in a colon.
        """
        length = len(self.lines) - len(below_title(self.lines, self._is_data))
        for index, (_, text) in enumerate(self.lines[:length]):
            if text[0].islower() and not text.endswith(":"):
                is_doubtful = self.json.is_json_lines or next(self.rows_from(length)).fault
                return index if is_doubtful else length
        return length

    def _is_data(self, text: str) -> bool:
        opens_setup = any(format.length([Line(0, text)]) for format in self.formats.texts)
        return opens_setup or self.formats.is_data(text)

    def rows_from(self, index: int) -> Iterator[Found]:
        while index < len(self.lines):
            length, rows = self._read(index)
            yield from rows
            index += length

    def _read(self, index: int) -> tuple[int, Iterable[Found]]:
        ahead = self.lines[index : index + _MOST_LINES]
        if ahead[0].text.startswith(("{", "[")):
            return self.json.read(index)
        for format in self.formats.texts:
            if source := ahead[: format.length(ahead)]:
                found = attempt(format.name, source[0].number, partial(format.read, source))
                found = replace(found, remarks=format.remarks(found.setup))
                return len(source), [_checked(found, source)]
        reason = Text(
            "“%(text)s” can’t be read. %(advice)s Start a note with #.",
            text=excerpt(ahead[0].text),
            advice=self.formats.advice or Text("Write each setup as JSON."),
        )
        return 1, [Found(ahead[0].number, None, fault=reason)]

    def _read_object(self, value: Json, source: Sequence[Line]) -> Found:
        if is_export(value):
            return _checked(read_export(value, source, self.kind, self.formats.read_object), source)
        return _checked(self.formats.read_object(value, source), source)


def _checked(found: Found, source: Sequence[Line]) -> Found:
    """Refuses a setup that lost a character when its file was decoded."""
    for number, text in source:
        if "\ufffd" in text:
            return replace(found, line=number, setup={}, fault=_NOT_UNICODE)
    return found
