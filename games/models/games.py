import uuid
from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.contract import Rules
from engine.registry import rules_for
from games.models.deals import Deal
from games.models.players import Player

_ADMIN_FILTERS = (
    ["player"],
    ["kind"],
    ["mode"],
    ["status"],
    ["standing"],
    ["kind", "status"],
    ["mode", "status"],
)
"""Each has an index, so that a rare value is found without reading every game."""


class Status(models.TextChoices):
    PLAYING = "playing", _("In progress")
    WON = "won", _("Won")
    LOST = "lost", _("Lost")


class Origin(models.TextChoices):
    RANDOM = "random", _("Random deal")
    WINNABLE = "winnable", _("Winnable deal")
    LEVEL = "level", _("Picked by level")
    STAND_IN = "stand-in", _("Stand-in deal")
    FIRST = "first", _("First deal")
    DAILY = "daily", _("Daily deal")
    RACE = "race", _("Race")
    CHALLENGE = "challenge", _("Challenge")
    NUMBERED = "numbered", _("Numbered deal")
    PUZZLE = "puzzle", _("Catalogue puzzle")
    PRACTICE = "practice", _("Practice")
    TRAINING = "training", _("Training")


class Standing(models.TextChoices):
    GOOD = "good", _("In good standing")
    HELD = "held", _("Held for its speed")
    STRUCK = "struck", _("Struck")


class Game(models.Model):
    """One player's game. Every write to it holds the lock on that player's row."""

    VERDICT_PENDING = "pending"

    uuid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="games", db_index=False, verbose_name=_("player")
    )
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="games")
    kind = models.CharField(_("game"), max_length=16)
    mode = models.CharField(_("variant"), max_length=40)
    origin = models.CharField(_("origin"), max_length=16, choices=Origin)
    revision = models.PositiveSmallIntegerField(_("revision of the rules"))
    signed_in = models.BooleanField(_("dealt while signed in"))
    asked_for = models.BooleanField(default=True, help_text="Unless a page dealt it by itself.")

    snapshot = models.JSONField()
    version = models.PositiveIntegerField(_("version"), default=0)
    depth = models.PositiveIntegerField(default=0, help_text="Moves that undo can take back.")
    redo_depth = models.PositiveIntegerField(
        default=0, help_text="The depth that redo can return to."
    )
    total_moves = models.PositiveIntegerField(default=0, help_text="Moves made, undone and redone.")

    status = models.CharField(_("result"), max_length=8, choices=Status, default=Status.PLAYING)
    score = models.IntegerField(_("score"), default=0)
    moves = models.PositiveIntegerField(_("moves"), default=0)
    assisted = models.BooleanField(_("assisted"), default=False)
    watch_code = models.CharField(max_length=24, default="", help_text="While friends may watch.")
    paused = models.BooleanField(default=False)
    standing = models.CharField(
        _("standing"), max_length=8, choices=Standing, default=Standing.GOOD
    )
    deal_verdict = models.CharField(
        max_length=12, blank=True, help_text="The solver's verdict on the deal, or `pending`."
    )
    records = models.JSONField(default=list, help_text="The personal records that this win set.")
    """The ids of the milestones that it reached follow them."""
    home = models.PositiveSmallIntegerField(null=True, help_text="Cards up when the game ended.")
    hidden = models.PositiveSmallIntegerField(null=True, help_text="Cards then still face down.")

    created_at = models.DateTimeField(_("dealt"), default=timezone.now)
    started_at = models.DateTimeField(_("first move"), null=True, blank=True)
    finished_at = models.DateTimeField(_("finished"), null=True, blank=True)
    deadline = models.DateTimeField(
        null=True, blank=True, help_text="When a race ends, or any other game becomes practice."
    )
    seconds = models.FloatField(_("seconds from first move to last"), default=0)
    playing_seconds = models.FloatField(_("seconds of play"), default=0)
    away_seconds = models.FloatField(
        default=0, help_text="Time since the first move with no table."
    )
    longest_pause = models.FloatField(_("longest pause, in seconds"), default=0)
    open_until = models.FloatField(default=0, help_text="Unix time until which a table is open.")

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        constraints = [
            models.UniqueConstraint(
                fields=["player", "deal"], condition=Q(origin="daily"), name="one_daily_attempt"
            ),
            models.UniqueConstraint(
                fields=["deal", "player"],
                condition=Q(origin="challenge"),
                name="one_challenge_attempt",
            ),
            models.UniqueConstraint(
                fields=["watch_code"], condition=~Q(watch_code=""), name="one_watch_code"
            ),
        ]
        indexes = [
            models.Index(fields=["player", "finished_at"], name="history"),
            models.Index(fields=["created_at"], name="newest"),
            *(
                models.Index(fields=[*fields, "created_at"], name=f"newest_by_{'_'.join(fields)}")
                for fields in _ADMIN_FILTERS
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {str(self.uuid)[:8]}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.uuid])

    @property
    def rules(self) -> Rules[Any]:
        return rules_for(self.kind, self.revision)

    @property
    def is_finished(self) -> bool:
        return self.status != Status.PLAYING

    @property
    def is_won(self) -> bool:
        return self.status == Status.WON

    @property
    def is_practice(self) -> bool:
        return self.origin == Origin.PRACTICE or self.is_late

    @property
    def is_training(self) -> bool:
        return self.origin == Origin.TRAINING

    @property
    def is_late(self) -> bool:
        if self.deadline is None or self.origin == Origin.RACE:
            return False
        return (self.finished_at or timezone.now()) >= self.deadline


class HeldWin(Game):
    """The admin's queue: held wins and reported games, to be cleared or struck."""

    class Meta:
        proxy = True
        verbose_name = _("game to check")
        verbose_name_plural = _("games to check")


class Review(models.Model):
    """What the solver found in a finished game. See `engine.review.findings`."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    findings = models.JSONField()
    accuracy = models.FloatField(null=True, help_text="Set once the coach has finished.")

    def __str__(self) -> str:
        return f"review of game {self.game_id}"
