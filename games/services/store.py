"""The reads and writes of a move."""

from collections.abc import Sequence

from engine.contract import Json
from games.models import Game, Player, Step
from games.services.statements import Insert, Select, Update

LIVE_FIELDS = (
    "snapshot",
    "version",
    "depth",
    "reach",
    "effort",
    "score",
    "moves",
    "assisted",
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


def snapshot_at_depth(game: Game, depth: int) -> Json:
    steps = game.steps.filter(depth=depth).order_by("-version")
    snapshot: Json = steps.values_list("snapshot", flat=True)[0]
    return snapshot
