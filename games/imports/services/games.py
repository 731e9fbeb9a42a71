"""Stores a game that was played offline: once, and as practice."""

from django.db import transaction
from django.utils import timezone

from engine.text import Text
from games import chores, policy
from games.database import store
from games.imports.selectors import imported, new_uuid
from games.imports.services.replay import Replayed
from games.imports.upload import Upload
from games.models import Game, Pack, Player, Status, Task
from games.models.deals import fingerprint_of
from games.play.services.finish import finish
from games.play.services.start import check_practice
from games.refusals import BANNED, SEALED, Code, RequestError

CHANGED_HANDS = Text("You have just signed in or out. Try again in a moment.")


def repeat_of(upload: Upload, player: Player | None) -> Game | None:
    """The game that an earlier upload made. Raises `RequestError` if it was on another deal."""
    game = imported(player, upload.id) if player else None
    if game and game.deal.fingerprint != fingerprint_of(upload.setup):
        raise RequestError(Code.MALFORMED, Text("You have sent another game with this “id”."))
    return game


def check_deal(upload: Upload, player: Player | None) -> None:
    """Refuses cards on which its review would be help for a game that counts."""
    if policy.is_setup_sealed(upload.setup):
        raise RequestError(Code.FORBIDDEN, SEALED)
    check_practice(player, upload.variant.kind, upload.setup)


@transaction.atomic
def keep(*, player_id: int, upload: Upload, replayed: Replayed) -> Game:
    """Stores the game, unless it is there already. It takes no slot, and so ends no other."""
    player = store.lock_player(player_id)
    if player is None or chores.of_player(Task.DEPART, player_id).exists():
        raise RequestError(Code.BUSY, CHANGED_HANDS)
    if not policy.may_start_games(player):
        raise RequestError(Code.FORBIDDEN, BANNED)
    if earlier := repeat_of(upload, player):
        return earlier
    check_deal(upload, player)
    if player.is_guest:
        Player.objects.filter(pk=player.pk).update(last_login=timezone.now())
    game = replayed.game
    game.uuid, game.player, game.signed_in = new_uuid(upload.id), player, not player.is_guest
    game.deal.save()
    game.save()
    Pack.objects.bulk_create(replayed.packs)
    assert game.finished_at is not None
    finish(player, game, Status(game.status), game.finished_at)
    return game
