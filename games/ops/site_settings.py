"""Notices, at start-up, that the host has changed one of the site's own settings."""

import logging

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games import chores
from games.models import Chore, SettingChange, Task, Totals

logger = logging.getLogger(__name__)

_DEFAULTS = {
    "KLONDIKE_SITE_NAME": "Patience",
    "KLONDIKE_CONTACT": "",
    "KLONDIKE_TIME_ZONE": "UTC",
    "KLONDIKE_MEMBERS_ONLY": "off",
}


def current() -> dict[str, str]:
    return {
        "KLONDIKE_SITE_NAME": settings.SITE_NAME,
        "KLONDIKE_CONTACT": settings.CONTACT,
        "KLONDIKE_TIME_ZONE": settings.TIME_ZONE,
        "KLONDIKE_MEMBERS_ONLY": "on" if settings.MEMBERS_ONLY else "off",
    }


def note_changes() -> None:
    before = _DEFAULTS | dict(SettingChange.objects.order_by("id").values_list("name", "value"))
    for name, value in current().items():
        if value != before[name]:
            _note(name, value)


@transaction.atomic
def _note(name: str, value: str) -> None:
    SettingChange.objects.create(name=name, value=value)
    logger.info("%s is now %r", name, value)
    if name == "KLONDIKE_TIME_ZONE":
        # Games move from one day to another, in the stats and on the boards.
        player_ids = Totals.objects.values_list("player_id", flat=True).distinct()
        now = timezone.now()
        chores.add(Chore(task=Task.RECOUNT, player_id=pk, due_at=now) for pk in player_ids)
