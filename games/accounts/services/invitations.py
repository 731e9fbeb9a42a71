"""Links with which people may sign up on a site for members only."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.accounts.services import admin_log
from games.accounts.services.admin_log import Act
from games.models import Invitation, Player


@transaction.atomic
def issue(*, moderator: Player, invitation: Invitation, days: int) -> None:
    invitation.expires_at = timezone.now() + timedelta(days)
    invitation.save()
    admin_log.write(moderator, invitation, Act.INVITED)


@transaction.atomic
def withdraw(*, moderator: Player, invitation: Invitation) -> bool:
    """Makes an invitation expire now. Returns whether it was still usable."""
    if not Invitation.objects.usable().filter(pk=invitation.pk).update(expires_at=timezone.now()):
        return False
    admin_log.write(moderator, invitation, Act.WITHDRAWN)
    return True


def use_once(code: str) -> bool:
    """Counts one sign-up against an invitation. Returns whether it had one left.

    It is one statement, so that two people can't both have the last.
    """
    return bool(Invitation.objects.usable().filter(code=code).update(used=F("used") + 1))
