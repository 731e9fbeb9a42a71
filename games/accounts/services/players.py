"""Guests and accounts."""

from django.contrib.auth.hashers import make_password
from django.db import transaction

from games import chores, push
from games.accounts.services import admin_log, departures
from games.database import batches, store
from games.models import Chore, Entry, Player, Task
from games.stats.services import recounts, totals

REQUEST_SECONDS = 5.0
"""How long a visitor waits for their games to be moved or deleted."""


def adopt_guest(*, guest_id: int, player_id: int) -> None:
    """Hands a guest's games, finished or not, to the account that they signed in to."""
    with transaction.atomic():
        guest = store.lock_player(guest_id)
        if guest is None or not guest.is_guest or not guest.is_active:
            return
        if not chores.of_player(Task.DEPART, guest_id).exists():
            chores.begin(Task.DEPART, guest_id, heir_id=player_id)
    departures.carry_out(guest_id, REQUEST_SECONDS)


def set_hidden(*, player_id: int, hidden: bool) -> None:
    with transaction.atomic():
        changing = Player.objects.filter(pk=player_id).exclude(is_hidden=hidden)
        if not changing.update(is_hidden=hidden):
            return
        recounts.owe(player_id)
    if hidden:
        batches.delete_all(Entry.objects.filter(player_id=player_id, player__is_hidden=True))
    totals.rebuild(player_id)


def delete_player(*, player_id: int, seconds: float = REQUEST_SECONDS) -> None:
    """Removes the player, their games, and the deals that nobody else played.

    The account is closed and nameless at once. The rest takes the lock in short spells, so call
    this outside any transaction. A chore takes over after `seconds`.
    """
    with transaction.atomic():
        player = store.lock_player(player_id)
        if player is None:
            return
        admin_log.forget(player)
        Player.objects.filter(pk=player_id).update(
            username=f"deleted~{player_id}", email="", password=make_password(None), is_active=False
        )
        chores.of_player(Task.RECOUNT, player_id).delete()
        Chore.objects.filter(heir=player).update(heir=None)
        chores.begin(Task.DEPART, player_id, heir=None)
        push.close_sockets(player_id)
    departures.carry_out(player_id, seconds)
