"""A game as the friends of its player see it."""

from engine.contract import Json
from games import policy
from games.models import Game

_SHOWN = ("version", "view", "notes", "score", "moves", "playing_seconds", "started", "status")


def watched_game(code: str) -> Game | None:
    games = Game.objects.exclude(watch_code="").select_related("player", "deal")
    game = games.filter(watch_code=code, player__is_active=True).first()
    return game if game and policy.passes_seal(None, game) else None


def watched(board: Json) -> Json:
    return {"type": "table", "paused": board["paused"], **{name: board[name] for name in _SHOWN}}
