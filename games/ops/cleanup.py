"""Drops what nobody can reach any more."""

import math
from datetime import timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games import policy
from games.accounts.services.players import delete_player
from games.database import batches
from games.models import (
    Attempt,
    Challenge,
    Club,
    Deal,
    Entrant,
    Entry,
    Event,
    Game,
    Player,
    Race,
    Seat,
    Step,
)
from games.races.selectors.state import expired_rooms

GRACE = timedelta(days=1)
TRAINING_GAMES_KEPT = timedelta(days=30)


def drop_expired_guests() -> int:
    """Deletes the guests whose cookie has expired.

    A guest's cookie is renewed with each game that they start, as is their `last_login`.
    """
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


def drop_old_training_games() -> int:
    """Deletes old training games, which no page lists. First attempts and ratings stay."""
    cutoff = timezone.now() - TRAINING_GAMES_KEPT
    old = Game.objects.filter(attempt__at__lt=cutoff, finished_at__lt=cutoff)
    count = 0

    @transaction.atomic
    def drop_some() -> bool:
        nonlocal count
        # Games before their steps, as packing locks them.
        locked = old.select_for_update(of=["self"]).order_by("pk")
        deals = {game.pk: game.deal_id for game in locked.only("deal")[: batches.GAMES]}
        if batches.delete_some(Step.objects.filter(game__in=deals)):
            return True
        Attempt.objects.filter(game__in=deals, is_first=False).delete()
        Game.objects.filter(pk__in=deals).only("pk").delete()
        Deal.objects.filter(pk__in=deals.values()).only("pk").delete()
        count += len(deals)
        return len(deals) == batches.GAMES

    batches.repeat(drop_some)
    return count


def drop_deserted_events() -> int:
    """Removes the events that ended with no round, and those whose people are all gone."""
    with_people = Entrant.objects.exclude(player=None).values("event")
    over = Event.objects.filter(due_at=None)
    deserted = over.filter(Q(rounds=None) | Q(host=None) & ~Q(pk__in=with_people)).distinct()
    count = deserted.count()
    batches.repeat(lambda: Event.objects.filter(pk__in=deserted.values("pk")[:1]).delete()[0] > 0)
    return count


def drop_deleted_clubs() -> int:
    """Removes what is left of deleted clubs, once their events are gone."""
    deleted = Club.objects.filter(memberships=None, events=None)
    count = deleted.count()
    batches.delete_all(deleted)
    return count


def drop_deserted() -> int:
    """Removes rooms that have expired, and the races and challenges whose people are all gone."""
    now = timezone.now()
    with_people = Seat.objects.filter(Q(player__isnull=False) | Q(game__isnull=False))
    races = Race.objects.filter(settled_at__isnull=False).exclude(pk__in=with_people.values("race"))
    challenges = Challenge.objects.filter(maker=None, closes_at__lte=now, deal__games=None)
    count = 0

    @transaction.atomic
    def drop_some(rows: QuerySet[Any]) -> bool:
        nonlocal count
        # Races before their seats, as everywhere.
        locked = rows.select_for_update(of=["self"]).order_by("pk").only("deal")
        deals = {row.pk: row.deal_id for row in locked[: batches.GAMES]}
        rows.model.objects.filter(pk__in=deals).delete()
        Deal.objects.filter(pk__in=deals.values(), games=None).delete()
        count += len(deals)
        return len(deals) == batches.GAMES

    for rows in (expired_rooms(now), races, challenges):
        batches.repeat(partial(drop_some, rows))
    return count
