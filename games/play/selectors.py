"""A game as its player sees it."""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone

from engine.contract import Json
from games.models import Game
from games.training import selectors as training


def board(game: Game, state: Any = None, auto: Sequence[str] = ()) -> Json:
    """The `board` message. Pass `state` where the snapshot is already loaded.

    Only a training game's needs the database.
    """
    rules, playing = game.rules, not game.is_finished
    if state is None:
        state = rules.load(game.snapshot)
    legal = rules.legal(state) if playing else []
    seconds, playing_seconds = game.seconds, game.playing_seconds
    if playing and game.started_at:
        now = timezone.now()
        seconds = max(seconds, (now - game.started_at).total_seconds())
        away = game.away_seconds + max(0.0, now.timestamp() - game.open_until)
        playing_seconds = max(playing_seconds, seconds - away)
    message = {
        "type": "board",
        "version": game.version,
        "kind": game.kind,
        "view": rules.view(state),
        "notes": rules.notes(state),
        "legal": legal,
        "click": rules.click(state, legal),
        "score": game.score,
        "moves": game.moves,
        "seconds": round(seconds, 3),
        "playing_seconds": round(playing_seconds, 3),
        "started": game.started_at is not None,
        "status": str(game.status),
        "assisted": game.assisted,
        "paused": playing and game.paused,
        "practice": game.is_practice,
        "seconds_left": _seconds_left(game),
        "stuck": playing and rules.stuck(state),
        "can_undo": playing and game.depth > 0,
        "can_redo": playing and game.depth < game.redo_depth,
        "auto": list(auto),
    }
    if game.is_training and rules.trainer:
        message |= {"open": rules.trainer.open_cards(state), "training": training.board_field(game)}
    return message


def _seconds_left(game: Game) -> float | None:
    if game.deadline is None or game.is_finished:
        return None
    return round(max(0.0, (game.deadline - timezone.now()).total_seconds()), 3)
