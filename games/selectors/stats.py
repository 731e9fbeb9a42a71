"""A player's figures, read from their totals."""

from dataclasses import dataclass
from datetime import date, timedelta

from games import policy
from games.models import Player, Totals

ACTIVITY_DAYS = 28
TREND_POINTS = 24
SCORE_BANDS = 10


@dataclass(frozen=True)
class Tally:
    day: date
    played: int
    won: int

    @property
    def rate(self) -> float:
        return self.won / self.played if self.played else 0


@dataclass(frozen=True)
class ModeStats:
    totals: Totals
    days: list[Tally]

    @property
    def average_score(self) -> int | None:
        return round(self.totals.score_sum / self.totals.played) if self.totals.played else None

    @property
    def average_seconds(self) -> float | None:
        return self.totals.winning_seconds / self._sure_wins if self._sure_wins else None

    @property
    def average_moves(self) -> int | None:
        return round(self.totals.winning_moves / self._sure_wins) if self._sure_wins else None

    @property
    def _sure_wins(self) -> int:
        return self.totals.won - self.totals.won_in_doubt

    def trend(self) -> list[Tally]:
        """All the games up to each of a few days spread over the player's history."""
        running, played, won = [], 0, 0
        for tally in self.days:
            played, won = played + tally.played, won + tally.won
            running.append(Tally(tally.day, played, won))
        if len(running) <= TREND_POINTS:
            return running
        return [running[n * (len(running) - 1) // (TREND_POINTS - 1)] for n in range(TREND_POINTS)]

    def activity(self) -> list[Tally]:
        known = {tally.day: tally for tally in self.days[-ACTIVITY_DAYS:]}
        days = [policy.today() - timedelta(back) for back in reversed(range(ACTIVITY_DAYS))]
        return [known.get(day, Tally(day, 0, 0)) for day in days]

    def score_spread(self) -> list[tuple[int, int]]:
        """The lowest score of each band, with its number of games."""
        bands = self.totals.score_bands
        return [(band * Totals.SCORE_BAND, bands.get(str(band), 0)) for band in range(SCORE_BANDS)]


def totals_by_mode(player: Player | None, kind: str) -> dict[str, Totals]:
    return {totals.mode: totals for totals in player.totals.filter(kind=kind)} if player else {}


def mode_stats(player: Player, kind: str, mode: str) -> ModeStats:
    totals = player.totals.filter(kind=kind, mode=mode).first() or Totals(kind=kind, mode=mode)
    days = player.days.filter(kind=kind, mode=mode).order_by("day")
    return ModeStats(totals, [Tally(*row) for row in days.values_list("day", "played", "won")])
