from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.deals import Deal
from games.models.games import Game
from games.models.players import Player
from games.models.together import new_code


class Challenge(models.Model):
    """One deal that several people play, each in their own time.

    Its attempts are `first_game`, and the games on its deal that were started from its link.
    """

    code = models.CharField(_("code"), max_length=24, unique=True, default=new_code)
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="challenge")
    maker = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="challenges", verbose_name=_("maker")
    )
    first_game = models.ForeignKey(
        Game, models.SET_NULL, null=True, related_name="+", help_text="The one it was made from."
    )
    addressee = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", help_text="Whom it was sent to."
    )
    is_declined = models.BooleanField(default=False, help_text="By its addressee.")
    counted = models.JSONField(
        default=dict, help_text="The places that friends' scores hold, by attempt's id."
    )
    joined = models.JSONField(
        default=list, help_text="Every attempt's id, in order. A deleted one keeps its number."
    )
    address_tag = models.CharField(max_length=32, help_text="Stands for its maker's address.")
    has_news = models.BooleanField(default=False, help_text="Its maker has a result to see.")
    created_at = models.DateTimeField(_("made"), default=timezone.now)
    closes_at = models.DateTimeField(_("closes"), db_index=True)

    class Meta:
        verbose_name = _("challenge")
        verbose_name_plural = _("challenges")

    def __str__(self) -> str:
        return f"challenge {self.pk}"

    def get_absolute_url(self) -> str:
        """A round has no page but its event's."""
        if hasattr(self, "round"):
            return self.round.event.get_absolute_url()
        return reverse("challenge", args=[self.code])
