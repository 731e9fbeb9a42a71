"""Guests and accounts."""

import secrets
from collections.abc import Mapping

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from games import push
from games.models import Deal, Entry, Game, Origin, Player
from games.services import admin_log, store, totals

BATCH = 500


def create_guest() -> Player:
    # No account's name can hold a tilde.
    return Player.objects.create(
        username=f"guest~{secrets.token_hex(8)}",
        password=make_password(None),
        is_guest=True,
        last_login=timezone.now(),
    )


@transaction.atomic
def adopt_guest(*, guest_id: int, player_id: int) -> None:
    """Hands a guest's games, finished or not, to the account that they signed in to."""
    guest = store.lock_player(guest_id)
    if guest is None or not guest.is_guest or not guest.is_active:
        return
    store.lock_player(player_id)
    any_finished = guest.games.filter(finished_at__isnull=False).exists()
    _keep_one_attempt(guest, player_id)
    guest.games.update(player_id=player_id)
    guest.delete()
    if any_finished:
        totals.rebuild(player_id)
    push.close_sockets(guest_id)


def _keep_one_attempt(guest: Player, player_id: int) -> None:
    """Where both tried one daily deal, the account's attempt stands unless it has no move."""
    attempts = Game.objects.filter(origin=Origin.DAILY)
    own = attempts.filter(player_id=player_id)
    as_guest = attempts.filter(player=guest)
    played = as_guest.exclude(started_at=None).values("deal")
    as_practice = {"origin": Origin.PRACTICE, "deadline": None}
    own.filter(deal__in=played, started_at=None, finished_at=None).update(**as_practice)
    as_guest.filter(deal__in=own.values("deal")).update(**as_practice)


@transaction.atomic
def save_preferences(*, player_id: int, preferences: Mapping[str, str]) -> None:
    """Changes only the ones given, so that two requests at once keep each other's."""
    if player := store.lock_player(player_id):
        merged = player.preferences | dict(preferences)
        Player.objects.filter(pk=player_id).update(preferences=merged)


@transaction.atomic
def set_hidden(*, player_id: int, hidden: bool) -> None:
    if not Player.objects.filter(pk=player_id).exclude(is_hidden=hidden).update(is_hidden=hidden):
        return
    if hidden:
        Entry.objects.filter(player_id=player_id).delete()
    else:
        totals.rebuild(player_id)


@transaction.atomic
def delete_player(*, player_id: int) -> None:
    """Removes the player, their games, and the deals that nobody else played."""
    player = store.lock_player(player_id)
    if player is None:
        return
    deal_ids = list(player.games.values_list("deal_id", flat=True))
    admin_log.forget(player)
    player.delete()
    for start in range(0, len(deal_ids), BATCH):
        Deal.objects.filter(pk__in=deal_ids[start : start + BATCH], day=None, games=None).delete()
    push.close_sockets(player_id)
