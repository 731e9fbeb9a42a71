"""A game's line of play: from the deal to one position, without the moves that were taken back."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from django.db.models import Max, QuerySet

from engine.contract import Json
from engine.text import Text
from games import actions
from games.models import Game, Step
from games.refusals import Code, RequestError

MOVES_A_QUERY = 1000
GONE = Text("This game has been deleted.")


class Played(NamedTuple):
    """A position on a line of play, with the step that first reached it."""

    version: int
    action: str
    snapshot: Json


class Line:
    """Reads a position only when it is asked for, so a long game takes no more memory."""

    def __init__(self, game: Game, version: int, depth: int) -> None:
        self.game = game
        self.depth = depth
        """That of the last position. The deal's is 0."""
        self._moves = game.steps.filter(version__lte=version).exclude(action__in=actions.WORDS)

    def at(self, depth: int) -> Played:
        latest = self._moves.filter(depth=depth).order_by("-version")
        if found := latest.values_list(*Played._fields).first():
            return Played(*found)
        raise RequestError(Code.FORBIDDEN, GONE)

    def moves(self) -> Iterator[str]:
        for steps in self._steps_after(0):
            yield from steps.values_list("action", flat=True)

    def first(self, count: int) -> list[tuple[int, str]]:
        """The version and the action of each of the first moves."""
        parts = (steps.values_list("version", "action") for steps in self._steps_after(0))
        return list(islice(chain.from_iterable(parts), count))

    def undos_to(self, depth: int) -> int:
        """One undo takes back a move along with those that the server added to it."""
        return sum(steps.filter(automatic=False).count() for steps in self._steps_after(depth))

    def _steps_after(self, depth: int) -> Iterator[QuerySet[Step]]:
        for first in range(depth + 1, self.depth + 1, MOVES_A_QUERY):
            depths = (first, min(self.depth, first + MOVES_A_QUERY - 1))
            by_depth = self._moves.filter(depth__range=depths).values("depth")
            latest = by_depth.annotate(latest=Max("version")).values("latest")
            yield self.game.steps.filter(version__in=latest).order_by("version")


def line_of_play(game: Game, version: int) -> Line:
    if version == game.version:
        return Line(game, version, game.depth)
    depth = game.steps.filter(version=version).values_list("depth", flat=True).first()
    if depth is None:
        raise RequestError(Code.FORBIDDEN, GONE)
    return Line(game, version, depth)
