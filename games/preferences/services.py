"""Keeps an account's preferences."""

from collections.abc import Mapping

from django.db import transaction

from games.database import store
from games.models import Player


@transaction.atomic
def save_preferences(*, player_id: int, preferences: Mapping[str, str]) -> None:
    """Changes only the ones given, so that two requests at once keep each other's."""
    if player := store.lock_player(player_id):
        merged = player.preferences | dict(preferences)
        Player.objects.filter(pk=player_id).update(preferences=merged)
