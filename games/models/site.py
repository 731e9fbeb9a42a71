"""What the staff keep: invitations, visitors' reports, and the history of the site's settings."""

import secrets

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.games import Game
from games.models.players import Player


def new_code() -> str:
    return secrets.token_urlsafe(16)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> "InvitationQuerySet":
        return self.filter(used__lt=F("places"), expires_at__gt=timezone.now())


class Invitation(models.Model):
    """A link with which a set number of people may sign up."""

    code = models.CharField(max_length=32, unique=True, default=new_code, editable=False)
    note = models.CharField(_("who it is for"), max_length=80, blank=True)
    places = models.PositiveIntegerField(
        _("places"),
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(10_000)],
        help_text=_("How many people may sign up with the link."),
    )
    used = models.PositiveIntegerField(_("places taken"), default=0)
    expires_at = models.DateTimeField(_("expires"))

    objects = InvitationQuerySet.as_manager()

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return f"invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.code])


class Report(models.Model):
    """A visitor's doubt about a game. Once closed it stays, so that they can't raise it again."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="reports", db_index=False)
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    is_open = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "reporter"], name="one_report")]
        indexes = [models.Index(fields=["game"], condition=Q(is_open=True), name="open_reports")]

    def __str__(self) -> str:
        return f"report on game {self.game_id}"


class SettingChange(models.Model):
    """A value that a setting had at start-up, and did not have at the one before."""

    name = models.CharField(_("setting"), max_length=40)
    value = models.CharField(_("value"), max_length=200, blank=True)
    at = models.DateTimeField(_("since"), default=timezone.now)

    class Meta:
        verbose_name = _("change of setting")
        verbose_name_plural = _("changes of settings")

    def __str__(self) -> str:
        return f"{self.name}={self.value}"
