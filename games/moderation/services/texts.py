"""What visitors and staff do about a title, a nickname, a club's name or a notice."""

from django.db import transaction
from django.utils.translation import gettext

from games import push
from games.accounts.services import admin_log
from games.accounts.services.admin_log import Act
from games.kinds import title_of, variant_of
from games.models import Club, Event, Nickname, Notice, Player
from games.moderation.services.reports import OPEN_REPORTS_A_GAME

Written = Event | Nickname | Club | Notice


def text_of(subject: Written) -> str:
    if isinstance(subject, Club):
        return subject.name
    return subject.title if isinstance(subject, Event) else subject.text


def report(*, reporter: Player, subject: Written, reason: str) -> None:
    """Reports a text to the staff. Only each player's first report of it is kept."""
    is_repeat = subject.reports.filter(reporter=reporter, text=text_of(subject)).exists()
    if not is_repeat and subject.reports.filter(is_open=True).count() < OPEN_REPORTS_A_GAME:
        subject.reports.create(reporter=reporter, text=text_of(subject), reason=reason)


@transaction.atomic
def rewrite(*, moderator: Player, subject: Written, text: str) -> None:
    """Replaces a text, and closes its reports.

    With none, an event takes the name of its game, a guest is left with their number, a club is
    called unnamed, and a notice is deleted.
    """
    if isinstance(subject, Event):
        Event.objects.filter(pk=subject.pk).update(title=text or title_of(variant_of(subject)))
        push.event_changed(subject.pk)
    elif isinstance(subject, Club):
        name = text or gettext("Unnamed club")
        Club.objects.filter(pk=subject.pk).update(name=name, is_name_imposed=True)
    elif isinstance(subject, Notice) and text:
        Notice.objects.filter(pk=subject.pk).update(text=text)
    elif isinstance(subject, Notice):
        Notice.objects.filter(pk=subject.pk).delete()
    else:
        Nickname.objects.filter(pk=subject.pk).update(text=text, is_imposed=True)
        if subject.race_id:
            push.race_changed(subject.race_id)
        elif subject.event_id:
            push.event_changed(subject.event_id)
    subject.reports.update(is_open=False)
    admin_log.write(moderator, subject, Act.TEXT_EDITED if text else Act.TEXT_REMOVED)


@transaction.atomic
def let_stand(*, moderator: Player, subject: Written) -> None:
    if subject.reports.filter(is_open=True).update(is_open=False):
        admin_log.write(moderator, subject, Act.TEXT_KEPT)
