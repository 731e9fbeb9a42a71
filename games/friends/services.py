"""Keeps the score between friends. The caller holds the locks of the players."""

from collections.abc import Sequence
from datetime import datetime
from itertools import permutations
from typing import NamedTuple

from django.db.models import Q

from games import policy
from games.database import batches
from games.models import Challenge, Friend, Player, Race

SCORES = ("ahead", "behind", "level")


class Part(NamedTuple):
    """A player's part in a race or a challenge."""

    player: Player
    number: int
    place: int | None
    counted: int | None = None
    """The place that the scores hold already."""


def count(where: Race | Challenge, parts: Sequence[Part], at: datetime) -> None:
    """Brings the score of each pair up to date with their places."""
    assert where.deal is not None
    nicknames = dict(where.nicknames.values_list("player", "pk"))
    is_among_strangers = isinstance(where, Race) and where.is_quick
    for own, other in permutations(parts, 2):
        # A stranger must not be able to follow or reach someone who has no public page.
        is_private = is_among_strangers and not policy.is_public(other.player)
        if own.player == other.player or is_private:
            continue
        change = dict.fromkeys(SCORES, 0)
        if now := _outcome(own.place, other.place):
            change[now] += 1
        if before := _outcome(own.counted, other.counted):
            change[before] -= 1
        if now or before:
            met = Friend(
                player=own.player,
                other=other.player,
                met_at=at,
                kind=where.deal.kind,
                mode=where.deal.mode,
                number=other.number,
                nickname_id=nicknames.get(other.player.pk),
                **change,
            )
            _add(met)


def hand_over(player: Player, heir: Player | None) -> bool:
    """Gives a batch of a departing player's scores to their heir, or else deletes it.

    Returns whether some may be left.
    """
    theirs = Friend.objects.filter(Q(player=player) | Q(other=player))
    batch = list(theirs.select_for_update().order_by("pk")[: batches.GAMES])
    Friend.objects.filter(pk__in=[friend.pk for friend in batch]).delete()
    for friend in batch:
        if heir and heir.pk not in (friend.player_id, friend.other_id):
            setattr(friend, "player" if friend.player_id == player.pk else "other", heir)
            _add(friend)
    return len(batch) == batches.GAMES


def _outcome(own: int | None, other: int | None) -> str | None:
    if own is None or other is None:
        return None
    return "level" if own == other else "ahead" if own < other else "behind"


def _add(met: Friend) -> None:
    """Adds an unsaved row to the stored one. The later of the two says how they last met."""
    stored = Friend.objects.filter(player=met.player_id, other=met.other_id).first()
    earlier, later = sorted((stored or Friend(met_at=met.met_at), met), key=lambda it: it.met_at)
    for score in SCORES:
        setattr(later, score, max(0, getattr(earlier, score) + getattr(later, score)))
    later.nickname_id = later.nickname_id or earlier.nickname_id
    later.pk = stored.pk if stored else None
    later.save()
