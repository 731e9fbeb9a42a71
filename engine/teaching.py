"""What a game may add to its reviews: a judge of moves, and the words to explain them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, NamedTuple, TypedDict, TypeVar

from engine.text import Text

if TYPE_CHECKING:
    from engine.contract import Budget

S = TypeVar("S")

MISTAKE = 0.10
BLUNDER = 0.25
"""How far under the best move's chance each one is."""


class Reason(TypedDict):
    """A fact about a position, stored without its words so that any language can say it."""

    kind: str
    piece: str
    """The card or the hole that it is about; empty if there is none."""


class Better(NamedTuple):
    moves: list[str]
    chance: float
    aim: str | None = None
    """If the moves only look at unseen pieces, the one that they hope for; empty for any."""
    reason: Reason | None = None


class Weighed(NamedTuple):
    chance: float
    """That the game can still be won after the move."""
    before: float
    """The same, before it."""
    is_choice: bool
    better: Better | None = None
    """Only if it beats the move by more than the sample's noise."""


@dataclass(frozen=True)
class Coach(Generic[S]):
    """Its effort is counted in visits, so each function raises `OutOfBudget` rather than hurry."""

    weigh: Callable[[S, str, "Budget"], Weighed]
    """A move against the others, from what the player had seen."""
    chance: Callable[[S, str, "Budget"], float]
    """One move's chance, on the sample that gives `Better.chance`."""
    blame: Callable[[S, str | None, "Budget"], Reason | None]
    """The unseen piece whose place made the move lose or, with no move, the position."""


class Tip(NamedTuple):
    name: Text
    advice: Text


@dataclass(frozen=True)
class Teacher(Generic[S]):
    """Needs no solver, so a stored review opens while that is still warming up."""

    say_moves: Callable[[S, Sequence[str]], Text]
    """The first decision of a line of play: a move, after any that only prepare it."""
    say_reason: Callable[[S, str | None, Reason], Text]
    """Given the position before the move, and the move; None for the opening position."""
    tips: Mapping[str, Tip] = field(default_factory=dict)
    """By kind of reason."""
    prepares: Callable[[S, str], bool] = lambda state, move: False
    """Whether the move decides nothing yet, like drawing towards a known card."""
    say_aim: Callable[[str], Text] | None = None
    """A move that looks for an unseen piece."""
    say_shown: Callable[[S, S], Text] | None = None
    """What the move between two positions turned up."""
    why_lost: Callable[[S], Reason | None] = lambda state: None
    """What is plainly wrong with a lost position, in a game that hides nothing."""
