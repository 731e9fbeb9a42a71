"""Drops what nobody can reach any more."""

from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from games import policy
from games.models import Entry, Player
from games.services.players import delete_player

GRACE = timedelta(days=1)


def drop_expired_guests() -> int:
    """A guest's cookie is renewed with each game that they start, as is their `last_login`."""
    cutoff = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE) - GRACE
    expired = list(
        Player.objects.filter(is_guest=True, last_login__lt=cutoff).values_list("pk", flat=True)
    )
    for player_id in expired:
        delete_player(player_id=player_id)
    SessionStore.clear_expired()
    return len(expired)


def drop_past_boards() -> int:
    """Removes the rows of the day and week boards whose period is over."""
    return Entry.objects.filter(expires__lte=policy.today()).delete()[0]
