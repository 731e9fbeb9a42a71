"""A game as its player sees it."""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone

from engine.contract import Json
from engine.play import messages
from games.models import Game
from games.training import selectors as training


def board(game: Game, state: Any = None, auto: Sequence[str] = ()) -> Json:
    """The `board` message. Pass `state` where the snapshot is already loaded.

    Only a training game's needs the database.
    """
    rules, playing = game.rules, not game.is_finished
    if state is None:
        state = rules.load(game.snapshot)
    seconds, playing_seconds = game.seconds, game.playing_seconds
    if playing and game.started_at:
        now = timezone.now()
        seconds = max(seconds, (now - game.started_at).total_seconds())
        away = game.away_seconds + max(0.0, now.timestamp() - game.open_until)
        playing_seconds = max(playing_seconds, seconds - away)
    message = messages.board(
        game,
        state,
        auto,
        started=game.started_at is not None,
        seconds=seconds,
        playing_seconds=playing_seconds,
        seconds_left=_seconds_left(game),
    )
    if game.is_training and rules.trainer:
        message |= {"open": rules.trainer.open_cards(state), "training": training.board_field(game)}
    return message


def _seconds_left(game: Game) -> float | None:
    if game.deadline is None or game.is_finished:
        return None
    return round(max(0.0, (game.deadline - timezone.now()).total_seconds()), 3)
