"""The admin's log: what staff did, to whom, and when."""

import logging
from collections.abc import Iterable

from allauth.account.models import EmailAddress
from django.contrib.admin.models import ADDITION, CHANGE, DELETION, LogEntry
from django.contrib.auth.hashers import make_password
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import Player

logger = logging.getLogger(__name__)


class Act(models.TextChoices):
    """What staff can do. It is stored in English, and shown in the reader's language."""

    STRUCK = "Struck from the leaderboards", _("Struck from the leaderboards")
    CLEARED = "Cleared for the leaderboards", _("Cleared for the leaderboards")
    BANNED = "Banned", _("Banned")
    BAN_LIFTED = "Ban lifted", _("Ban lifted")
    RENAMED = "Renamed", _("Renamed")
    RESET_LINK = "Given a reset link", _("Given a reset link")
    DELETED = "Deleted", _("Deleted")
    TEXT_EDITED = "Text edited", _("Text edited")
    TEXT_REMOVED = "Text removed", _("Text removed")
    TEXT_KEPT = "Text kept", _("Text kept")
    EVENT_ENDED = "Event ended", _("Event ended")
    INVITED = "Invitation made", _("Invitation made")
    WITHDRAWN = "Invitation withdrawn", _("Invitation withdrawn")


def write(moderator: Player, subject: models.Model, act: Act, detail: str = "") -> None:
    message = f"{act.value}: {detail}" if detail else act.value
    flag = {Act.INVITED: ADDITION, Act.DELETED: DELETION}.get(act, CHANGE)
    LogEntry.objects.log_actions(moderator.pk, [subject], flag, message)
    logger.info("%s: %s, by %s", subject, message, moderator)


def read(entry: LogEntry) -> str:
    act, _colon, detail = entry.change_message.partition(": ")
    if act not in Act.values:
        return entry.get_change_message()
    return f"{Act(act).label} ({detail})" if detail else str(Act(act).label)


def forget(player: Player) -> None:
    """Keeps what was done to and by a player who is being deleted, without any of their names."""
    addresses = EmailAddress.objects.filter(user=player).values_list("pk", flat=True)
    about = _about(Player, [player.pk]) | _about(EmailAddress, addresses)
    about.update(object_repr=f"deleted~{player.pk}")
    about.filter(change_message__startswith=Act.RENAMED).update(change_message=Act.RENAMED)
    if (by := LogEntry.objects.filter(user=player)).exists():
        nobody = {"is_guest": True, "is_active": False, "password": make_password(None)}
        former, _new = Player.objects.get_or_create(username=Player.FORMER_STAFF, defaults=nobody)
        by.update(user=former)


def _about(model: type[models.Model], ids: Iterable[int]) -> models.QuerySet[LogEntry]:
    kind = ContentType.objects.get_for_model(model)
    return LogEntry.objects.filter(content_type=kind, object_id__in=[str(pk) for pk in ids])
