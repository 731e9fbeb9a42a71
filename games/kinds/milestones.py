"""What a milestone is, and the counts that most of them use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from games.models import Totals

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Count = Callable[[Sequence[Totals]], int]
"""How far a player has come, from their totals in each variant of the game."""


@dataclass(frozen=True)
class Milestone:
    id: str
    """Stored with the win that reached it, and so never changed."""
    name: "StrOrPromise"
    count: Count
    goal: int = 1


def wins(*variants: str) -> Count:
    """Counts the wins in good standing in these variants or, given none, in all."""
    return lambda totals: sum(
        each.won - each.won_in_doubt for each in totals if not variants or each.mode in variants
    )


def wins_in_a_row(totals: Sequence[Totals]) -> int:
    return max((each.best_streak for each in totals), default=0)
