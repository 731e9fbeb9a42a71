"""Training positions, the attempts at them, and the ratings that first attempts give."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.models.games import Game
from games.models.players import Player


class _Rated(models.Model):
    FIRST_POINTS = 1500

    points = models.FloatField(default=FIRST_POINTS)
    doubt = models.FloatField(default=250, help_text="The standard deviation of the points.")

    class Meta:
        abstract = True

    @property
    def rating(self) -> int:
        return round(self.points)


class Position(_Rated):
    """A position to train on. It comes from its own shuffle, so it gives no deal in play away."""

    code = models.CharField(max_length=24, unique=True, help_text="Its setup's `id`.")
    kind = models.CharField(max_length=16)
    mode = models.CharField(max_length=40)
    setup = models.JSONField()
    solution = models.JSONField()
    trap = models.JSONField(null=True, help_text="The natural move, and why it loses.")
    theme = models.CharField(max_length=24, blank=True, default="")

    def __str__(self) -> str:
        return f"position {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("training_position", args=[self.code])


class Trainee(_Rated):
    """A player's training rating and counts at one game."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="trainees", db_index=False)
    kind = models.CharField(max_length=16)
    tried = models.PositiveIntegerField(default=0, help_text="First attempts.")
    solved = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "kind"], name="one_trainee")]
        indexes = [models.Index(fields=["kind", "tried"], name="keenest_trainee")]

    def __str__(self) -> str:
        return str(self.rating)


class Attempt(models.Model):
    """One training game. A first attempt outlives its game, as it can't be made again."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts")
    position = models.ForeignKey(Position, models.PROTECT, related_name="attempts")
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="attempt")
    is_first = models.BooleanField(help_text="Only a first attempt is rated.")
    is_solved = models.BooleanField(null=True, help_text="With no slip or help. Null until known.")
    change = models.IntegerField(default=0, help_text="Of the player's rating.")
    lost_at = models.PositiveIntegerField(null=True, help_text="The depth that lost the win.")
    slip = models.JSONField(null=True, help_text="That move, why, and the snapshot before.")
    way = models.JSONField(null=True, help_text="A snapshot off the solution, and a win from it.")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "position"], condition=Q(is_first=True), name="one_first_attempt"
            )
        ]

    def __str__(self) -> str:
        return f"attempt {self.pk}"

    @property
    def is_at_stake(self) -> bool:
        return self.is_first and self.is_solved is None
