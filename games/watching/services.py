"""The link with which friends watch a game live."""

from django.db import transaction

from engine.text import Text
from games import policy, push
from games.database import store
from games.models import Game, Player, new_code
from games.refusals import Code, RequestError


@transaction.atomic
def set_watchable(*, player: Player, game: Game, is_on: bool) -> str:
    """Turns the watch link on or off, and returns its code.

    Turning it on again makes a new one, so the old link stays dead.
    """
    store.lock_player(player.pk)
    game.refresh_from_db()
    if is_on and not policy.may_share_live(player, game):
        reason = Text("Only an ordinary game in progress can be watched, and never a daily deal.")
        raise RequestError(Code.FORBIDDEN, reason)
    code = (game.watch_code or new_code()) if is_on else ""
    Game.objects.filter(pk=game.pk).update(watch_code=code)
    push.game_changed(game.pk)
    return code
