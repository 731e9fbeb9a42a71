"""Nicknames, and reports of anything that a visitor wrote."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.challenges import Challenge
from games.models.clubs import Club, Notice
from games.models.events import Event
from games.models.players import Player
from games.models.together import Race


class Nickname(models.Model):
    """What a player is called in one race, challenge or event, and nowhere else.

    A guest's goes when they sign in, as the guest does.
    """

    text = models.CharField(_("nickname"), max_length=24)
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="nicknames", verbose_name=_("player")
    )
    race = models.ForeignKey(Race, models.CASCADE, null=True, related_name="nicknames")
    challenge = models.ForeignKey(Challenge, models.CASCADE, null=True, related_name="nicknames")
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="nicknames")
    is_imposed = models.BooleanField(
        default=False, help_text="By the host or by staff, so its player can't change it."
    )

    class Meta:
        verbose_name = _("nickname")
        verbose_name_plural = _("nicknames")
        constraints = [
            models.UniqueConstraint(fields=[where, "player"], name=f"one_nickname_a_{where}")
            for where in ("race", "challenge", "event")
        ]

    def __str__(self) -> str:
        return f"nickname {self.pk}"

    @property
    def where(self) -> Race | Challenge | Event:
        where = self.race or self.challenge or self.event
        assert where is not None
        return where


class TextReport(models.Model):
    """A visitor's complaint about a text. One of its foreign keys says which."""

    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="reports")
    nickname = models.ForeignKey(Nickname, models.CASCADE, null=True, related_name="reports")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="reports")
    notice = models.ForeignKey(Notice, models.CASCADE, null=True, related_name="reports")
    text = models.TextField(_("text"), help_text="As it was when it was reported.")
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(_("reason"), max_length=300, blank=True)
    created_at = models.DateTimeField(_("made"), default=timezone.now)
    is_open = models.BooleanField(default=True, db_index=True)

    class Meta:
        verbose_name = _("reported text")
        verbose_name_plural = _("reported texts")

    def __str__(self) -> str:
        return f"reported text {self.pk}"

    @property
    def subject(self) -> Event | Nickname | Club | Notice:
        subject = self.event or self.nickname or self.club or self.notice
        assert subject is not None
        return subject
