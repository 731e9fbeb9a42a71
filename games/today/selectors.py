"""What waits for a player today."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext

from games import policy
from games.challenges import selectors as challenges
from games.clubs.selectors import events_to_join
from games.events.selectors.state import unfinished_events_of
from games.events.services import rounds
from games.friends.selectors import known_as
from games.history.games import unfinished
from games.kinds import title_of, trained_kinds, variant_of
from games.kinds.base import Kind
from games.models import Attempt, Challenge, Event, Origin, Player, Round
from games.training.selectors import first_attempts

POSITIONS_A_DAY = 3
MOST_ROWS = 50
"""From each source: more than the challenges that a player can have open and waiting."""


class Row(NamedTuple):
    """Something that waits for the player."""

    title: str
    detail: str
    url: str
    closes_at: datetime | None = None


def _challenges(player: Player) -> Iterator[Row]:
    """Open challenges that the player has yet to finish, and those with a result to see."""
    begun = unfinished(player).filter(origin=Origin.CHALLENGE).values("deal")
    theirs = Q(maker=player) | Q(pk__in=challenges.waiting_for(player)) | Q(deal__in=begun)
    has_news = Q(maker=player, has_news=True)
    found = Challenge.objects.filter(
        theirs & Q(closes_at__gt=timezone.now()) | has_news, round=None
    )
    for each in found.select_related("deal", "maker").order_by("-pk"):
        is_maker, attempt = each.maker_id == player.pk, policy.attempt_at(each, player)
        variant, url = title_of(variant_of(each.deal)), each.get_absolute_url()
        if is_maker and each.has_news:
            yield Row(gettext("Your challenge has been answered"), variant, url)
        elif not (attempt and attempt.is_finished):
            title = gettext("Your challenge") if is_maker else gettext("A challenge")
            viewer = player if each.addressee_id == player.pk else None
            if not is_maker and (name := known_as(each.maker, viewer)):
                title = gettext("A challenge from %(name)s") % {"name": name}
            yield Row(title, variant, url, each.closes_at)


def _rounds(player: Player) -> Iterator[Row]:
    """The open rounds of events, in which the player has a game to finish or a club."""
    joined, offered, now = unfinished_events_of(player), events_to_join(player), timezone.now()
    for event in Event.objects.filter(Q(pk__in=joined) | Q(pk__in=offered), due_at__lte=now):
        rounds.move_on(event, now)
    shared = unfinished(player).filter(origin__in=[Origin.RACE, Origin.CHALLENGE])
    deals = shared.order_by().values("deal")
    theirs = Q(race__deal__in=deals) | Q(challenge__deal__in=deals)
    found = Round.objects.filter(
        theirs & Q(event__in=joined) | Q(event__in=offered), closed_at=None
    )
    for each in found.select_related("event"):
        event, text = each.event, gettext("Round %(number)s of %(total)s")
        stage = text % {"number": each.number, "total": event.round_count}
        detail = f"{stage} · {title_of(variant_of(event))}"
        yield Row(event.title, detail, event.get_absolute_url(), event.due_at)


SOURCES: tuple[Callable[[Player], Iterable[Row]], ...] = (_challenges, _rounds)
"""A feature that has something waiting for a player adds a function here."""


def waiting_for(player: Player | None) -> list[Row]:
    """Whatever closes soonest comes first."""
    rows = (
        [row for source in SOURCES for row in islice(source(player), MOST_ROWS)] if player else []
    )
    return sorted(rows, key=lambda row: row.closes_at or timezone.now())


def training_today(player: Player | None) -> tuple[list[Attempt], list[Kind]]:
    """The day's positions: the attempts made so far, and the game of each that is left."""
    today, kinds = policy.today(), trained_kinds()
    latest = list(first_attempts(player)[:POSITIONS_A_DAY]) if player else []
    done = [attempt for attempt in reversed(latest) if policy.day_of(attempt.at) == today]
    turns = range(len(done), POSITIONS_A_DAY) if kinds else ()
    return done, [kinds[(today.toordinal() + turn) % len(kinds)] for turn in turns]
