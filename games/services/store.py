"""The reads and writes of a move."""

import json
from collections.abc import Sequence

from django.db import connection

from engine.contract import Json
from games.models import Game, Player, Step
from games.services.statements import Insert, Select, Update

LIVE_FIELDS = (
    "snapshot",
    "version",
    "depth",
    "redo_depth",
    "total_moves",
    "score",
    "moves",
    "assisted",
    "paused",
    "started_at",
    "seconds",
    "playing_seconds",
    "away_seconds",
    "longest_pause",
    "open_until",
)
"""What play changes before a game ends. None of them is indexed."""

POLICY_FIELDS = ("id", "is_active", "is_staff", "is_superuser", "is_guest", "is_bot", "is_hidden")
"""What is read of a locked player. Any other field costs a query on first use."""

GAME_FIELDS = [
    field.name
    for field in Game._meta.concrete_fields
    if field.name not in ("uuid", "created_at", "records")
]
"""A move has no use for those three, which are slow to decode."""

_lock_player = Select(Player, only=POLICY_FIELDS, lock=True)
_read_game = Select(Game, only=GAME_FIELDS)
_save_game = Update(Game, LIVE_FIELDS)
_add_step = Insert(Step)


def lock_player(player_id: int) -> Player | None:
    """Takes the lock that orders every write to a player's games and totals."""
    return _lock_player(player_id)


def read_game(game_id: int) -> Game | None:
    return _read_game(game_id)


def save_progress(game: Game, steps: Sequence[Step] = ()) -> None:
    _save_game(game)
    for step in steps:
        _add_step(step)


_AT_DEPTH = """
    SELECT snapshot, (
        SELECT automatic FROM games_step WHERE game_id = here.game_id AND version = here.version + 1
    )
    FROM games_step AS here WHERE game_id = %s AND depth = %s ORDER BY version DESC LIMIT 1
"""


def rest_from(game: Game, depth: int, direction: int) -> tuple[int, Json]:
    """The nearest depth, going one way, where the server had no move to add; and its snapshot."""
    with connection.cursor() as cursor:
        while True:
            cursor.execute(_AT_DEPTH, [game.pk, depth])
            snapshot, is_passed_through = cursor.fetchone()
            if not is_passed_through:
                return depth, json.loads(snapshot)
            depth += direction
