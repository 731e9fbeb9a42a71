"""The reads and writes of a move."""

from collections.abc import Sequence

from engine.contract import Json
from games.models import Game, Player, Step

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
    "open_until",
)
"""What play changes before a game ends. None of them is indexed."""


def lock_player(player_id: int) -> Player | None:
    """Takes the lock that orders every write to a player's games and totals."""
    return Player.objects.select_for_update(no_key=True).filter(pk=player_id).first()


def read_game(game_id: int) -> Game | None:
    return Game.objects.filter(pk=game_id).first()


def save_progress(game: Game, steps: Sequence[Step] = ()) -> None:
    game.save(update_fields=LIVE_FIELDS)
    Step.objects.bulk_create(steps)


def snapshot_at_depth(game: Game, depth: int) -> Json:
    steps = game.steps.filter(depth=depth).order_by("-version")
    snapshot: Json = steps.values_list("snapshot", flat=True)[0]
    return snapshot
