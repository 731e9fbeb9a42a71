"""Sums of finished games. All of it can be rebuilt with `manage.py rebuild_totals`."""

from datetime import date

from django.db import models

from games.models.games import Game
from games.models.players import Player


class Totals(models.Model):
    """A player's figures in one variant. Practice counts only in the two fields named for it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="totals", db_index=False)
    kind = models.CharField(max_length=16)
    mode = models.CharField(max_length=40)

    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    won_unassisted = models.PositiveIntegerField(default=0)
    won_in_doubt = models.PositiveIntegerField(default=0, help_text="Held or struck.")
    winnable = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)
    best_score = models.IntegerField(default=0)
    score_sum = models.BigIntegerField(default=0)
    score_bands = models.JSONField(default=dict, help_text="Games by the band of their score.")
    seconds_played = models.FloatField(default=0)
    best_seconds = models.FloatField(null=True)
    winning_seconds = models.FloatField(default=0)
    fewest_moves = models.PositiveIntegerField(null=True)
    winning_moves = models.BigIntegerField(default=0)
    practice_played = models.PositiveIntegerField(default=0)
    practice_won = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "kind", "mode"], name="one_total")]

    def __str__(self) -> str:
        return f"{self.kind} {self.mode}: {self.won}/{self.played}"


class DayTotals(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="days", db_index=False)
    kind = models.CharField(max_length=16)
    mode = models.CharField(max_length=40)
    day = models.DateField()
    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "kind", "mode", "day"], name="one_day")
        ]

    def __str__(self) -> str:
        return f"{self.day}: {self.won}/{self.played}"


class DailyTotals(models.Model):
    """A player's days at the daily deals, over all the games."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    streak = models.PositiveIntegerField(default=0, help_text="The run that ends on `last_won`.")
    best_streak = models.PositiveIntegerField(default=0)
    last_won = models.DateField(null=True, help_text="The last day that was won on the day.")
    last_tried = models.DateField(null=True, help_text="The last day with a finished attempt.")
    tried = models.PositiveSmallIntegerField(default=0, help_text="The attempts of `last_tried`.")
    months = models.JSONField(
        default=dict, help_text="By each month's first day: its days won, then or later."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player"], name="one_daily_total")]

    def __str__(self) -> str:
        return f"streak of {self.streak}"

    def days_won(self, month: date) -> list[int]:
        """The days won in the month that this date falls in."""
        days: list[int] = self.months.get(month.replace(day=1).isoformat(), [])
        return days


class Entry(models.Model):
    """A player's row on one leaderboard. Rows rank by `ORDER`, lowest first."""

    ORDER = ("first", "second", "third", "reached_at", "player_id")

    board = models.CharField(max_length=100)
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries", db_index=False)
    first = models.FloatField(null=True, help_text="Null until the player qualifies.")
    second = models.FloatField(default=0)
    third = models.FloatField(default=0)
    reached_at = models.DateTimeField()
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    wins = models.PositiveIntegerField(default=0)
    deals = models.PositiveIntegerField(default=0)
    points = models.IntegerField(default=0, help_text="The sum of the scores, for a mean.")
    expires = models.DateField(null=True, help_text="The day after the board's period.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "board"], name="one_entry")]
        indexes = [
            models.Index(
                fields=["board", "first", "second", "third", "reached_at", "player"], name="ranking"
            )
        ]

    def __str__(self) -> str:
        return f"{self.board}: player {self.player_id}"
