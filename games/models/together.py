"""Races, and the ratings that they give."""

import secrets

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.models.deals import Deal
from games.models.games import Game
from games.models.players import Player


def new_code() -> str:
    """96 random bits, in characters that no chat app drops from the end of a link."""
    return secrets.token_hex(12)


class Strength(models.TextChoices):
    EASY = "easy", pgettext_lazy("bot", "Beginner")
    MEDIUM = "medium", pgettext_lazy("bot", "Regular")
    HARD = "hard", pgettext_lazy("bot", "Expert")


class WhyUnrated(models.TextChoices):
    NOT_PAIRED = "not paired", _("Only a quick race between two people is rated.")
    GUEST = "guest", _("One of its players was a guest.")
    ONE_ADDRESS = "one address", _("Its players were at the same network address.")
    TOO_OFTEN = "too often", _("These two had already had ten rated races that day.")
    STAND_IN = "stand-in", _("The solver had no deal ready, so this one was an easier stand-in.")
    ALL_LEFT = "all left", _("Both of its players left.")
    FEW_MOVES = "few moves", _("Its winner made fewer than ten moves.")
    IN_DOUBT = "in doubt", _("The winning game was held for its speed, or struck by staff.")


class Race(models.Model):
    """Players on one deal at the same time.

    Its status follows from these times and the clock, so any process can answer for it.
    """

    code = models.CharField(_("code"), max_length=24, unique=True, default=new_code)
    kind = models.CharField(_("game"), max_length=16)
    mode = models.CharField(_("variant"), max_length=40)
    minutes = models.PositiveSmallIntegerField(_("minutes"))
    is_quick = models.BooleanField(_("paired by the site"), default=False)
    rated = models.BooleanField(_("rated"), default=False)
    why_unrated = models.CharField(max_length=16, choices=WhyUnrated, blank=True)
    address_tag = models.CharField(max_length=32, help_text="Stands for its maker's address.")
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch")
    series = models.BigIntegerField(
        null=True, db_index=True, help_text="For a rematch, the id of the first race."
    )
    deal = models.OneToOneField(Deal, models.PROTECT, null=True, related_name="race")
    created_at = models.DateTimeField(_("made"), default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now, help_text="Someone was in the room then.")
    starts_at = models.DateTimeField(_("start"), null=True)
    ends_at = models.DateTimeField(null=True, help_text="The time limit.")
    settled_at = models.DateTimeField(_("end"), null=True)

    class Meta:
        verbose_name = _("race")
        verbose_name_plural = _("races")
        indexes = [
            models.Index(fields=["starts_at"], condition=Q(settled_at=None), name="open_races")
        ]

    def __str__(self) -> str:
        return f"race {self.pk}"

    def get_absolute_url(self) -> str:
        """A round has no page but its event's."""
        if hasattr(self, "round"):
            return self.round.event.get_absolute_url()
        return reverse("race", args=[self.code])

    @property
    def results_url(self) -> str:
        """Its own page, even once its link leads on to a rematch."""
        return self.get_absolute_url() + ("" if hasattr(self, "round") else "?results")

    @property
    def is_called_off(self) -> bool:
        """Whether it ended in its countdown. It then has no games and no places."""
        return bool(self.settled_at and self.starts_at and self.settled_at < self.starts_at)


class Seat(models.Model):
    """A person's or a bot's part in a race. It keeps its result when its player is deleted."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField(_("seat"))
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="seats", verbose_name=_("player")
    )
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="seat")
    bot = models.CharField(_("bot"), max_length=8, choices=Strength, blank=True)
    script = models.JSONField(default=list, help_text="A bot's [second, action, home, hidden]s.")
    present_until = models.DateTimeField(default=timezone.now)
    has_left = models.BooleanField(_("left"), default=False)
    skill = models.JSONField(default=list, help_text="A rated racer's [mu, sigma] at the start.")
    earlier_wins = models.PositiveIntegerField(default=0, help_text="Before this rematch.")
    place = models.PositiveSmallIntegerField(_("place"), null=True)
    result = models.JSONField(null=True, help_text="A `kinds.results.Result`, once settled.")

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        constraints = [
            models.UniqueConstraint(fields=["race", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(fields=["race", "player"], name="one_seat_a_player"),
        ]

    def __str__(self) -> str:
        return f"seat {self.number}"


class _Skill(models.Model):
    kind = models.CharField(max_length=16)
    mode = models.CharField(max_length=40)
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField(help_text="The rating as it is shown.")
    races = models.PositiveIntegerField(help_text="Rated ones, so far.")

    class Meta:
        abstract = True


class RatingChange(_Skill):
    """A rating after one race. Append-only: ratings rest on each other and can't be rebuilt."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="rating_changes", db_index=False
    )
    seat = models.OneToOneField(Seat, models.PROTECT, related_name="rating_change")
    change = models.IntegerField()
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "kind", "mode", "races"], name="one_change")
        ]

    def __str__(self) -> str:
        return f"{self.points} ({self.change:+})"


class Rating(_Skill):
    """A copy of a player's latest change, for the leaderboard to sort."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "kind", "mode"], name="one_rating")
        ]
        indexes = [models.Index(fields=["kind", "mode", "-points"], name="best_rated")]

    def __str__(self) -> str:
        return str(self.points)
