"""Leaderboards: what each one measures, over which period and which games."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TYPE_CHECKING

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from games import policy
from games.models import Entry, Game

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

DEALS_FOR_AN_AVERAGE = 10
_Z_95 = 1.96

Fold = Callable[[Entry, Game], bool]
"""Counts a game into a player's entry, and says whether that changed the entry."""


class Period(TextChoices):
    DAY = "today", _("Today")
    WEEK = "week", _("This week")
    ALL = "all", _("All time")


def is_ranked_win(game: Game) -> bool:
    return game.is_won and policy.may_rank(game)


@dataclass(frozen=True)
class Measure:
    id: str
    name: "StrOrPromise"
    explanation: "StrOrPromise"
    columns: tuple[str, ...]
    """What a row shows, the ranked figure first. A variant with no score leaves that out."""
    fold: Fold
    takes: Callable[[Game], bool] = is_ranked_win
    has_periods: bool = True
    is_average: bool = False
    """It counts every deal, assisted or not, and so keeps random and winnable ones apart."""


@dataclass(frozen=True)
class Leaderboard:
    subject: str
    measure: Measure
    period: Period = Period.ALL
    day: date = date.min
    """Any day within the period."""
    with_assisted: bool = False

    @property
    def id(self) -> str:
        until = "" if self.period is Period.ALL else f"{self.period}<{self.expires}"
        return f"{self.subject}:{self.measure.id}:{until}:{int(self.with_assisted)}"

    @property
    def expires(self) -> date | None:
        return _end_of(self.period, self.day)


def _end_of(period: Period, day: date) -> date | None:
    """The day after the period that holds `day`."""
    if period is Period.ALL:
        return None
    return day + timedelta(1 if period is Period.DAY else 7 - day.weekday())


def running_periods(day: date) -> list[Period]:
    """The periods that hold both `day` and today. Boards of past ones are not kept."""
    today = policy.today()
    return [period for period in Period if (_end_of(period, day) or date.max) > today]


def best_game(key: Callable[[Game], tuple[float, float, float]]) -> Fold:
    """Keeps the game with the lowest key; of equals, the earliest."""

    def fold(entry: Entry, game: Game) -> bool:
        if entry.first is not None and key(game) >= (entry.first, entry.second, entry.third):
            return False
        entry.first, entry.second, entry.third = key(game)
        entry.game_id = game.pk
        return True

    return fold


def count_wins(entry: Entry, game: Game) -> bool:
    entry.wins += 1
    entry.first = -entry.wins
    return True


def win_rate(entry: Entry, game: Game) -> bool:
    entry.deals += 1
    entry.wins += game.is_won and not game.assisted and policy.may_rank(game)
    if entry.deals >= DEALS_FOR_AN_AVERAGE:
        entry.first, entry.second = -wilson_lower_bound(entry.wins, entry.deals), -entry.deals
    return True


def mean_score(forfeit: int) -> Fold:
    """Averages the scores. A game that had help, or that doesn't rank, counts as `forfeit`."""

    def fold(entry: Entry, game: Game) -> bool:
        entry.deals += 1
        entry.points += game.score if policy.may_rank(game) and not game.assisted else forfeit
        if entry.deals >= DEALS_FOR_AN_AVERAGE:
            entry.first, entry.second = -entry.points / entry.deals, -entry.deals
        return True

    return fold


def wilson_lower_bound(wins: int, deals: int) -> float:
    """The lowest win rate that these results support, at 95% confidence."""
    rate, z2 = wins / deals, _Z_95**2
    margin = _Z_95 * math.sqrt(rate * (1 - rate) / deals + z2 / (4 * deals**2))
    # Rounded, so that float noise can't split the players who have no win.
    return round((rate + z2 / (2 * deals) - margin) / (1 + z2 / deals), 12)
