"""A game as the friends of its player see it."""

from engine.contract import Json
from games.models import Game

_SHOWN = ("version", "view", "notes", "score", "moves", "playing_seconds", "started", "status")


def watched_game(code: str) -> Game | None:
    games = Game.objects.exclude(watch_code="").select_related("player", "deal")
    return games.filter(watch_code=code, player__is_active=True).first()


def watched(board: Json) -> Json:
    return {"type": "table", "paused": board["paused"], **{name: board[name] for name in _SHOWN}}
