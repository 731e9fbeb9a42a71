from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.contract import Json
from games.kinds.ranking import Board
from games.models import Game, Player

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Kind:
    id: str
    name: "StrOrPromise"
    modes: Callable[[], dict[str, str]]
    """Each mode's name, in the visitor's language."""
    boards: Callable[[Player, Game, Container[str]], Iterator[Board]]
    """The boards that a finished game counts on, given those its player was already on."""
    top_pace: float | None = None
    """Moves a second above which a win is held for staff."""
    progress: Callable[[Json], tuple[int, int]] | None = None
    """From a view: how many cards are home, and how many are face down."""

    def mode_name(self, mode: str) -> str:
        return self.modes().get(mode, mode)
