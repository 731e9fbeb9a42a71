import hashlib
import json
from collections.abc import Mapping
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _


class Level(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")
    UNWINNABLE = "unwinnable", _("Unwinnable")


def fingerprint_of(setup: Mapping[str, Any]) -> str:
    """A hash of the setup's piles, which is the same whatever its options and its moves."""
    piles = {name: pile for name, pile in setup.items() if isinstance(pile, list | tuple)}
    piles.pop("moves", None)
    return hashlib.sha256(json.dumps(piles, sort_keys=True).encode()).hexdigest()[:32]


class FingerprintField(models.CharField):
    """Follows the deal's setup, however the row is saved."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        model_instance.fingerprint = fingerprint = fingerprint_of(model_instance.setup)
        return fingerprint


class Deal(models.Model):
    """A whole setup: all 52 cards, or a peg problem. It never leaves the server during play."""

    kind = models.CharField(max_length=16)
    mode = models.CharField(max_length=40)
    setup = models.JSONField()
    fingerprint = FingerprintField(
        max_length=32, default="", help_text="Shared with copies: typed in, or from a later move."
    )
    known_winnable = models.BooleanField(default=False)
    level = models.CharField(max_length=12, choices=Level, blank=True, help_text="Once graded.")
    spare = models.BooleanField(default=False, help_text="Solved ahead, and not dealt yet.")
    day = models.DateField(null=True, blank=True, help_text="Set for the deal of that day.")
    sealed_until = models.DateTimeField(
        null=True, blank=True, help_text="The end of the race or the challenge on its cards."
    )
    number = models.BigIntegerField(null=True, blank=True, help_text="Set for a numbered deal.")
    par = models.PositiveIntegerField(null=True, blank=True, help_text="The shortest win found.")
    par_line = models.TextField(blank=True, help_text="Its moves, separated by spaces.")
    par_game = models.UUIDField(null=True, blank=True, help_text="If a player beat the solver.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["day", "kind", "mode"], condition=Q(day__isnull=False), name="one_daily"
            ),
            models.UniqueConstraint(
                fields=["mode", "number"], condition=Q(number__isnull=False), name="one_numbered"
            ),
        ]
        indexes = [
            models.Index(fields=["kind", "mode"], condition=Q(spare=True), name="spares"),
            models.Index(fields=["fingerprint"], name="copies"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} deal {self.pk}"
