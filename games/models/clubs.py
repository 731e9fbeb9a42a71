"""Clubs, their members and their notices."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.models.players import Player
from games.models.together import new_code


class Club(models.Model):
    """A named group of accounts. A deleted one stays, empty, to keep its events closed."""

    code = models.CharField(_("code"), max_length=24, unique=True, default=new_code)
    name = models.CharField(_("name"), max_length=40)
    is_name_imposed = models.BooleanField(
        default=False, help_text="By staff, so its organisers can't change it."
    )
    invitation = models.CharField(  # noqa: DJ001 (Many may be null, but only one blank.)
        max_length=24, unique=True, null=True, default=new_code, help_text="Null if withdrawn."
    )
    created_at = models.DateTimeField(_("made"), default=timezone.now)

    class Meta:
        verbose_name = pgettext_lazy("group", "club")
        verbose_name_plural = pgettext_lazy("group", "clubs")

    def __str__(self) -> str:
        return f"club {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.code])

    @property
    def members(self) -> "models.QuerySet[Member]":
        """Less those who are banned, the longest-standing first."""
        return self.memberships.filter(player__is_active=True).order_by("number")


class Member(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    number = models.PositiveIntegerField(help_text="What a hidden player is known by.")
    is_organiser = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_member")]

    def __str__(self) -> str:
        return f"member {self.number}"


class Notice(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="notices")
    author = models.ForeignKey(
        Player, models.CASCADE, related_name="notices", verbose_name=_("author")
    )
    text = models.TextField(_("text"), max_length=500)
    created_at = models.DateTimeField(_("made"), default=timezone.now)

    class Meta:
        verbose_name = _("notice")
        verbose_name_plural = _("notices")

    def __str__(self) -> str:
        return f"notice {self.pk}"
