from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.validators import RegexValidator
from django.db import models
from django.db.models import Value
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

# ASCII only: SQLite folds the case of no other letters, and no name can pass for another.
USERNAME_VALIDATORS = [
    RegexValidator(
        r"\A[A-Za-z0-9][A-Za-z0-9_.-]{2,23}\Z",
        _(
            "Use 3 to 24 unaccented letters, digits, dots, dashes or underscores, "
            "starting with a letter or a digit."
        ),
    )
]


class PlayerManager(UserManager["Player"]):
    def named(self, username: str) -> models.QuerySet["Player"]:
        """Whoever has this name in any case, found through the unique index."""
        if not username.isascii() or not username.isprintable():
            return self.none()
        return self.alias(folded=Lower("username")).filter(folded=Value(username.lower()))

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()


class Player(AbstractUser):
    """An account, a guest or a demo bot. A banned player is one who is not `is_active`."""

    FORMER_STAFF = "former~staff"
    """The stand-in, in the admin's log, for staff who have been deleted."""

    username = models.CharField(
        _("username"), max_length=24, unique=True, validators=USERNAME_VALIDATORS
    )
    is_guest = models.BooleanField(_("guest"), default=False)
    is_bot = models.BooleanField(_("demo bot"), default=False)
    is_hidden = models.BooleanField(_("hidden from public pages"), default=False)
    has_news = models.BooleanField(default=False, help_text="Of a challenge, to show in the menu.")
    takes_challenges = models.BooleanField(default=True)
    preferences = models.JSONField(default=dict, blank=True)

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [models.UniqueConstraint(Lower("username"), name="username_in_any_case")]
