"""Finds the game that an upload made.

The first half of its address follows from the device's id, and the rest is random. So a repeat is
found among its player's games wherever those have gone, and the id leads nobody else to it.
"""

import hashlib
import secrets
from uuid import UUID

from games.models import Chore, Game, Player, Task

HALF = 8


def new_uuid(sent_id: UUID) -> UUID:
    return _uuid(sent_id, secrets.token_bytes(HALF))


def imported(player: Player, sent_id: UUID) -> Game | None:
    """It may still be with a guest whom the player is taking over."""
    guests = Chore.objects.filter(task=Task.DEPART, heir=player).values_list("player", flat=True)
    owners = {player.pk, *guests}
    ends = _uuid(sent_id, bytes(HALF)), _uuid(sent_id, b"\xff" * HALF)
    # Not narrowed by player, or the database may read all their games rather than this range.
    games = Game.objects.filter(uuid__range=ends).select_related("deal")
    found = games.only("uuid", "player", "deal__fingerprint")
    return next((game for game in found if game.player_id in owners), None)


def _uuid(sent_id: UUID, rest: bytes) -> UUID:
    return UUID(bytes=hashlib.sha256(sent_id.bytes).digest()[:HALF] + rest, version=4)
