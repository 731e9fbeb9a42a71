"""Drops what nobody can reach any more."""

import math
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from games import policy
from games.models import Entry, Player
from games.services import batches
from games.services.players import delete_player

GRACE = timedelta(days=1)


def drop_expired_guests() -> int:
    """A guest's cookie is renewed with each game that they start, as is their `last_login`."""
    cutoff = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE) - GRACE
    expired = Player.objects.filter(is_guest=True, last_login__lt=cutoff).order_by("pk")
    count = last = 0

    def drop_one() -> bool:
        nonlocal count, last
        if last := expired.filter(pk__gt=last).values_list("pk", flat=True).first() or 0:
            delete_player(player_id=last, seconds=math.inf)
            count += 1
        return last > 0

    batches.repeat(drop_one)
    batches.delete_all(Session.objects.filter(expire_date__lt=timezone.now()))
    return count


def drop_past_boards() -> int:
    """Removes the rows of the day and week boards whose period is over."""
    past = Entry.objects.filter(expires__lte=policy.today())
    count = past.count()
    batches.delete_all(past)
    return count
