"""A game as the friends of its player see it."""

from django.utils import timezone

from engine.contract import Json
from games import policy
from games.models import Game, Status
from games.play.selectors import board

_SHOWN = ("version", "view", "notes", "score", "moves", "playing_seconds", "started", "status")


def watched_game(code: str) -> Game | None:
    games = Game.objects.exclude(watch_code="").select_related("player", "deal")
    game = games.filter(watch_code=code, player__is_active=True).first()
    return game if game and policy.passes_seal(None, game) else None


def watched(game: Game) -> Json:
    return shown(board(game), is_at_table=game.open_until > timezone.now().timestamp())


def shown(board: Json, *, is_at_table: bool) -> Json:
    """The `table` message. `running` says whether the playing time is going on."""
    is_live = board["started"] and board["status"] == Status.PLAYING and not board["paused"]
    fields = {name: board[name] for name in _SHOWN}
    return {"type": "table", "paused": board["paused"], "running": is_live and is_at_table} | fields
