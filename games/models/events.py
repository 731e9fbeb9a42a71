"""Events: who is in one, its rounds, and the points that they gave."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.models.challenges import Challenge
from games.models.clubs import Club
from games.models.deals import Level
from games.models.games import Game
from games.models.players import Player
from games.models.together import Race, new_code


class Pace(models.TextChoices):
    LIVE = "live", pgettext_lazy("pace", "Live")
    DAILY = "daily", pgettext_lazy("pace", "Daily")
    WEEKLY = "weekly", pgettext_lazy("pace", "Weekly")


class Event(models.Model):
    """Several rounds behind one link. Its status follows from its rows and the clock."""

    code = models.CharField(_("code"), max_length=24, unique=True, default=new_code)
    title = models.CharField(_("title"), max_length=60)
    host = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="hosted", verbose_name=_("host")
    )
    club = models.ForeignKey(
        Club, models.PROTECT, null=True, related_name="events", help_text="Only its members see it."
    )
    kind = models.CharField(_("game"), max_length=16)
    mode = models.CharField(_("variant"), max_length=40)
    level = models.CharField(max_length=12, choices=Level, blank=True)
    pace = models.CharField(_("pace"), max_length=8, choices=Pace)
    round_count = models.PositiveSmallIntegerField(_("rounds"))
    minutes = models.PositiveSmallIntegerField(help_text="The time limit of a live round.")
    first_day = models.DateField(help_text="When a daily or weekly event's first round opens.")
    created_at = models.DateTimeField(_("made"), default=timezone.now)
    host_seen_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(
        null=True, db_index=True, help_text="When it next moves on by itself. Null once it is over."
    )

    class Meta:
        verbose_name = _("event")
        verbose_name_plural = _("events")

    def __str__(self) -> str:
        return f"event {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.code])

    @property
    def is_live(self) -> bool:
        return self.pace == Pace.LIVE

    @property
    def is_over(self) -> bool:
        return self.due_at is None


class Entrant(models.Model):
    """A player's part in an event. It keeps its number and its points when they are deleted."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants", db_index=False)
    number = models.PositiveIntegerField()
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="entrants")
    has_left = models.BooleanField(default=False, help_text="They keep their points.")
    is_removed = models.BooleanField(default=False, help_text="By the host, for good.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "number"], name="one_entrant_a_number"),
            models.UniqueConstraint(fields=["event", "player"], name="one_entrant_a_player"),
        ]

    def __str__(self) -> str:
        return f"entrant {self.number}"


class Round(models.Model):
    """A race in a live event, and a challenge in any other.

    It has neither if it passed while the site was down, or once all its players are deleted.
    """

    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    race = models.OneToOneField(Race, models.SET_NULL, null=True, related_name="round")
    challenge = models.OneToOneField(Challenge, models.SET_NULL, null=True, related_name="round")
    closed_at = models.DateTimeField(null=True, help_text="Set along with its scores.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_round")]

    def __str__(self) -> str:
        return f"round {self.number}"


class Score(models.Model):
    """What an entrant who made a move got from a closed round."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="scores", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="scores")
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="round_score")
    result = models.JSONField(help_text="A `kinds.results.Result`.")
    place = models.PositiveSmallIntegerField(null=True, help_text="Null if the game doesn't rank.")
    points = models.PositiveSmallIntegerField(default=0)
    is_win = models.BooleanField(default=False, help_text="Won, in a game that ranks.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "entrant"], name="one_score")]

    def __str__(self) -> str:
        return f"{self.points} points"
