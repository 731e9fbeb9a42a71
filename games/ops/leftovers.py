"""Takes up the deletions, adoptions and rebuilds that a stop or an outage cut short."""

from datetime import datetime

from django.utils import timezone

from games import chores
from games.accounts.services import departures
from games.database import batches
from games.models import Departure, Recount
from games.stats.services import totals


def resume_all() -> None:
    now = timezone.now()
    while _resume_one(begun_by=now):
        pass


def resume_stalled() -> bool:
    """A chore. Returns whether there was something to do."""
    return _resume_one(begun_by=timezone.now() - batches.STALLED_AFTER)


def _resume_one(begun_by: datetime) -> bool:
    for model, resume in ((Departure, departures.carry_out), (Recount, totals.rebuild)):
        waiting = model.objects.filter(since__lte=begun_by)
        if row := chores.claim(waiting, "since", timezone.now()):
            resume(row.pk)
            return True
    return False
