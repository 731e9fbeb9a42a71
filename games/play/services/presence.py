"""Tables opening and closing, which the playing time follows."""

from django.db import transaction
from django.utils import timezone

from games.database import store
from games.models import Game
from games.play.services import clock
from games.play.services.moves import lock_own_game


@transaction.atomic
def attend(*, game_id: int, player_id: int, lease: float) -> Game:
    _, game = lock_own_game(game_id=game_id, player_id=player_id)
    if not game.is_finished:
        clock.note_presence(game, timezone.now(), lease)
        store.save_progress(game)
    return game


@transaction.atomic
def leave(*, game_id: int, player_id: int) -> None:
    _, game = lock_own_game(game_id=game_id, player_id=player_id)
    if not game.is_finished:
        clock.note_departure(game, timezone.now())
        store.save_progress(game)
