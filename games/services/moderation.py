"""What staff do to games and players. Each act is written to the admin's log."""

import logging

from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction

from games import push
from games.models import Game, Player, Standing
from games.services import store, totals

logger = logging.getLogger(__name__)


@transaction.atomic
def set_standing(*, moderator: Player, game: Game, standing: Standing, note: str) -> bool:
    """Returns whether that changed anything. Only a finished game has a standing to change."""
    store.lock_player(game.player_id)
    games = Game.objects.filter(pk=game.pk, finished_at__isnull=False)
    if not games.exclude(standing=standing).update(standing=standing):
        return False
    totals.rebuild(game.player_id)
    _log(moderator, games.get(), note)
    return True


@transaction.atomic
def set_banned(*, moderator: Player, player: Player, banned: bool, note: str) -> bool:
    """Returns whether that changed anything."""
    if not Player.objects.filter(pk=player.pk, is_active=banned).update(is_active=not banned):
        return False
    totals.rebuild(player.pk)
    push.close_sockets(player.pk)
    _log(moderator, player, note)
    return True


def _log(moderator: Player, subject: Game | Player, note: str) -> None:
    LogEntry.objects.log_actions(moderator.pk, [subject], CHANGE, note)
    logger.info("%s: %s, by %s", subject, note, moderator)
