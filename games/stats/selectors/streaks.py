"""The daily streak and the months' badges."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta

from django.db import models
from django.utils.translation import gettext_lazy as _

from games import policy
from games.kinds import daily_variants
from games.models import DailyTotals, Player

BRONZE_DAYS, SILVER_DAYS = 7, 15


class Badge(models.TextChoices):
    BRONZE = "bronze", _("Bronze")
    SILVER = "silver", _("Silver")
    GOLD = "gold", _("Gold")


@dataclass(frozen=True)
class Streak:
    days: int = 0
    """It lasts until a whole day has gone by with no win."""
    best: int = 0
    is_won_today: bool = False
    is_waiting: bool = True
    """Whether today is still to be won, and a deal is left to win it with."""


@dataclass(frozen=True)
class Month:
    first: date
    won: list[int]
    """Its days that were won, then or later."""

    @property
    def length(self) -> int:
        return monthrange(self.first.year, self.first.month)[1]

    @property
    def goals(self) -> dict[Badge, int]:
        return dict(zip(Badge, (BRONZE_DAYS, SILVER_DAYS, self.length), strict=True))

    @property
    def badge(self) -> Badge | None:
        earned = [badge for badge, days in self.goals.items() if days <= len(self.won)]
        return earned[-1] if earned else None

    @property
    def to_catch_up(self) -> date | None:
        """Its latest day that is over and has not been won."""
        days = (self.first + timedelta(n) for n in range(self.length) if n + 1 not in self.won)
        return max((day for day in days if day < policy.today()), default=None)


class Dailies:
    """A player's record at the daily deals, read in one query."""

    def __init__(self, player: Player | None) -> None:
        found = player and DailyTotals.objects.filter(player=player).first()
        self._totals = found or DailyTotals()

    @property
    def streak(self) -> Streak:
        totals, today = self._totals, policy.today()
        is_won = totals.last_won == today
        is_alive = (totals.last_won or date.min) >= today - timedelta(1)
        tried = totals.tried if totals.last_tried == today else 0
        is_waiting = not is_won and tried < len(daily_variants())
        return Streak(totals.streak if is_alive else 0, totals.best_streak, is_won, is_waiting)

    def month_of(self, day: date) -> Month:
        return Month(day.replace(day=1), self._totals.days_won(day))

    @property
    def months_with_badges(self) -> list[Month]:
        """The latest first."""
        firsts = map(date.fromisoformat, sorted(self._totals.months, reverse=True))
        return [month for month in map(self.month_of, firsts) if month.badge]
