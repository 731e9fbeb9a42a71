from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _


class Level(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")
    UNWINNABLE = "unwinnable", _("Unwinnable")


class Deal(models.Model):
    """A whole setup: all 52 cards, or a peg problem. It never leaves the server during play."""

    kind = models.CharField(max_length=16)
    mode = models.CharField(max_length=40)
    setup = models.JSONField()
    known_winnable = models.BooleanField(default=False)
    level = models.CharField(max_length=12, choices=Level, blank=True, help_text="Once graded.")
    spare = models.BooleanField(default=False, help_text="Solved ahead, and not dealt yet.")
    day = models.DateField(null=True, blank=True, help_text="Set for the deal of that day.")
    sealed_until = models.DateTimeField(
        null=True, blank=True, help_text="The end of the race or the challenge that is on it."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["day", "kind", "mode"], condition=Q(day__isnull=False), name="one_daily"
            )
        ]
        indexes = [models.Index(fields=["kind", "mode"], condition=Q(spare=True), name="spares")]

    def __str__(self) -> str:
        return f"{self.kind} deal {self.pk}"
