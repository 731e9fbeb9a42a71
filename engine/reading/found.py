"""What a reader finds: a setup, or the fault that keeps it from being read."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from engine.contract import Json, Unreadable
from engine.documents import Line
from engine.text import Text

SETUP = Text("Our JSON setup")
UNDER_WAY = Text("This game is under way. Give the deal as it was before the first move.")


@dataclass(frozen=True)
class Found:
    """One setup of a file, or why it can't be read."""

    line: int
    """Where it begins, or where the fault is."""
    format: Text | None
    """None if none was recognised."""
    setup: Json = field(default_factory=dict)
    """Only what the file states. After a fault it holds the `id` at most."""
    fault: Text | None = None
    remarks: tuple[Text, ...] = ()
    played: Sequence[str] = ()
    """From an export: the game's final line, which follows the setup's own `moves`."""


ObjectReader = Callable[[Json, Sequence[Line]], Found]
"""Reads a JSON object, given the lines that it was written on."""


class Fault(Unreadable):
    def __init__(self, line: int, reason: Text) -> None:
        super().__init__(reason)
        self.line = line


def attempt(name: Text, line: int, read: Callable[[], Json], id: object = None) -> Found:
    """What `read` returns, or the `Fault` that it raises."""
    named = {} if id is None else {"id": id}
    try:
        return Found(line, name, named | read())
    except Fault as fault:
        return Found(fault.line, name, named, fault.reason)


def line_of_key(key: str, source: Sequence[Line]) -> int:
    pattern = re.compile(f'"{key}"\\s*:', re.IGNORECASE)
    return next((number for number, text in source if pattern.search(text)), source[0].number)
