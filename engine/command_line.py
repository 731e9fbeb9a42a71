"""What a game adds to the commands that `python -m engine` gives to every game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.contract import Answer, Budget, Json, Rules, Unreadable
from engine.reading.rows import Formats
from engine.text import Text


class Option(NamedTuple):
    """A number that every setup needs. `--<name>` gives it to those that don't state it."""

    name: str
    choices: tuple[int, ...]
    help: str
    default: int | None = None

    def value_from(self, arguments: Mapping[str, int | None]) -> int:
        """Raises `Unreadable` if the option was not given, and has no default."""
        if (value := arguments[self.name] or self.default) is not None:
            return value
        raise Unreadable(
            Text(
                "“%(name)s” must be %(choices)s. The deal has none, so add %(options)s.",
                name=self.name,
                choices=" or ".join(map(str, self.choices)),
                options=" or ".join(f"--{self.name} {choice}" for choice in self.choices),
            )
        )


class Search(NamedTuple):
    """Another way to solve, which `solve --<name>` chooses."""

    name: str
    help: str
    run: Callable[[Any, Budget], tuple[Answer, Json]]
    """The answer for a position, and any more fields for its output line."""


def _listed_moves(rules: Rules[Any], setup: Mapping[str, Any]) -> list[str]:
    return [rules.read_move(move) for move in setup.get("moves") or []]


@dataclass(frozen=True)
class CommandLine:
    formats: Formats = field(default_factory=Formats)
    options: tuple[Option, ...] = ()
    searches: tuple[Search, ...] = ()
    moves_of: Callable[[Rules[Any], Mapping[str, Any]], list[str]] = _listed_moves
    """The `moves` of a valid setup, one by one. A game with a `play_line` gives its own."""
