"""A game's line of play: from the deal to one position, without the moves that were taken back."""

from array import array
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from engine.contract import Json
from engine.play.steps import LATELY
from engine.text import Text
from games import actions
from games.history.steps import read_steps
from games.models import Game
from games.refusals import Code, RequestError

GONE = Text("This game has been deleted.")


class Played(NamedTuple):
    """A position on a line of play, with the step that first reached it."""

    version: int
    action: str
    snapshot: Json


class Line:
    """The moves and positions from the deal to one version of a game.

    Reads a position only when it is asked for, and keeps just four bytes for each move.
    """

    def __init__(self, game: Game, version: int, depth: int) -> None:
        self.game = game
        self.depth = depth
        """That of the last position. The deal's is 0."""
        self._version = version

    @cached_property
    def _versions(self) -> "array[int]":
        """For each depth, the latest move that led there."""
        versions = array("I")
        steps = read_steps(self.game, "version", "depth", "action", last=self._version)
        for version, depth, action in steps:
            if action not in actions.WORDS:
                del versions[depth:]
                versions.append(version)
        if len(versions) <= self.depth:
            raise RequestError(Code.FORBIDDEN, GONE)
        return versions[: self.depth + 1]

    def at(self, depth: int) -> Played:
        version = self._versions[depth]
        for found in read_steps(self.game, *Played._fields, first=version, last=version):
            return Played(*found)
        raise RequestError(Code.FORBIDDEN, GONE)

    def moves(self) -> Iterator[str]:
        return (action for _, action, _ in self._moves_after(0))

    def first(self, count: int) -> list[tuple[int, str]]:
        """The version and the action of each of the first moves."""
        return [(version, action) for version, action, _ in islice(self._moves_after(0), count)]

    def undos_to(self, depth: int) -> int:
        """How many undos lead back to this depth.

        One undo takes back a move along with those that the server added to it.
        """
        return sum(not automatic for _, _, automatic in self._moves_after(depth))

    def _moves_after(self, start: int) -> Iterator[tuple[int, str, bool]]:
        versions, fields = self._versions, ("depth", "version", "action", "automatic")
        steps = read_steps(self.game, *fields, first=versions[start] + 1, last=versions[-1])
        for depth, version, action, automatic in steps:
            if depth <= self.depth and versions[depth] == version:
                yield version, action, automatic


def line_of_play(game: Game, version: int) -> Line:
    if version == game.version:
        return Line(game, version, game.depth)
    for (depth,) in read_steps(game, "depth", first=version, last=version):
        return Line(game, version, depth)
    raise RequestError(Code.FORBIDDEN, GONE)


def made_lately(game: Game, moves: list[str], depth: int) -> set[str]:
    """Returns those of the moves that are on an unfinished game's line of play, up to `depth`."""
    steps = game.steps.filter(version__gt=game.version - LATELY)
    later = game.steps.filter(depth=OuterRef("depth"), version__gt=OuterRef("version"))
    is_replaced = Exists(later.exclude(action__in=actions.WORDS))
    made = steps.filter(~is_replaced, action__in=moves, depth__lte=depth)
    return set(made.values_list("action", flat=True))
