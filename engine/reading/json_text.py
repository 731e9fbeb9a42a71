"""The JSON objects of a text: one on each line, indented, in a list, or in an account's file."""

import json
import math
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NoReturn

from engine.documents import Line
from engine.reading.found import Found, ObjectReader
from engine.text import Text

JSON = Text("JSON")

_OPENS_INDENTED = re.compile(r"""(\[\s*)?\{\s*["']|\[\s*\{$""")
_GAMES = re.compile(r'"games"\s*:\s*\[')


class JsonText:
    def __init__(self, lines: list[Line], read_object: ObjectReader) -> None:
        self._lines, self._read_object = lines, read_object
        self._text = "\n".join(line.text for line in lines)
        self._starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
        self.is_json_lines = any(text[0] == "{" and not _fault_of(text) for _, text in lines)

    def read(self, index: int) -> tuple[int, Iterable[Found]]:
        """How many lines the value at this index takes, and the setups in it."""
        start = self._starts[index]
        try:
            value, end = _DECODER.raw_decode(self._text, start)
        except (ValueError, RecursionError) as error:
            return self._broken(index, error)
        after = self._index_at(end - 1) + 1
        source = self._lines[index:after]
        if self._text[end : self._starts[after] - 1].strip(" ,;"):
            reason = Text("Something follows the JSON on this line.")
            return len(source), [Found(source[-1].number, JSON, fault=reason)]
        if isinstance(value, list) and any(isinstance(item, dict) for item in value):
            return len(source), self._items(start + 1)
        is_account = isinstance(value, dict) and value.get("games")
        if games := is_account and _GAMES.search(self._text, start, end):
            return len(source), self._items(games.end())
        return len(source), [self._found(value, source)]

    def _items(self, start: int) -> Iterator[Found]:
        """Reads each item of a list that is known to be valid, with its own lines."""
        while True:
            while self._text[start] in " \t\n,":
                start += 1
            if self._text[start] == "]":
                return
            value, end = _DECODER.raw_decode(self._text, start)
            texts = enumerate(self._text[start:end].split("\n"), self._index_at(start))
            yield self._found(value, [Line(self._lines[at].number, text) for at, text in texts])
            start = end

    def _found(self, value: object, source: list[Line]) -> Found:
        if isinstance(value, dict):
            return self._read_object(value, source)
        return Found(source[0].number, JSON, fault=Text("Each setup must be one JSON object."))

    def _broken(self, index: int, error: Exception) -> tuple[int, list[Found]]:
        """A broken row is one bad line. Broken indented JSON takes the rest: its end is unknown."""
        line, *following = self._lines[index : index + 2]
        is_open = following and line.text[-1] in "[{," and not self.is_json_lines
        if not (is_open and _OPENS_INDENTED.match(line.text + following[0].text)):
            reason = Text("The line is not JSON: %(cause)s.", cause=_fault_of(line.text))
            return 1, [Found(line.number, JSON, fault=reason)]
        cause = str(error)
        if isinstance(error, json.JSONDecodeError):
            line, cause = self._lines[self._index_at(error.pos)], error.msg
        reason = Text(
            "The JSON is broken here or just above, so the rest was not read: %(cause)s.",
            cause=cause,
        )
        return len(self._lines) - index, [Found(line.number, JSON, fault=reason)]

    def _index_at(self, offset: int) -> int:
        return min(bisect_right(self._starts, offset), len(self._lines)) - 1


def _fault_of(text: str) -> str:
    """Why the text is not JSON. Empty if it is."""
    try:
        _DECODER.decode(text)
    except json.JSONDecodeError as error:
        return f"{error.msg} (column {error.colno})"
    except (ValueError, RecursionError) as error:
        return str(error)
    return ""


def _finite(text: str) -> float:
    """Python reads 1e999 as infinity, and would write that back as `Infinity`."""
    if math.isinf(number := float(text)):
        raise ValueError(f"{text[:40]} is too large a number")
    return number


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON value")


_DECODER = json.JSONDecoder(parse_constant=_refuse_constant, parse_float=_finite)
