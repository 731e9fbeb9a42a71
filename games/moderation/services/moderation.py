"""What staff do to games and players. Each act is written to the admin's log.

Recounts and deletions take the write lock in spells of their own, so call these outside any
transaction.
"""

from collections.abc import Iterable

from django.db import transaction

from games import push
from games.accounts.services import admin_log, players
from games.accounts.services.admin_log import Act
from games.challenges import services as challenges
from games.clubs.services import members
from games.database import store
from games.events.selectors.state import unfinished_events_of
from games.events.services import points
from games.models import Entry, Game, Player, Standing
from games.stats.services import recounts, totals


def judge(*, moderator: Player, games: Iterable[Game], standing: Standing) -> int:
    """Strikes or clears finished games, and closes their reports. Returns how many changed."""
    changed = [game for game in games if _judge(moderator, game, standing)]
    for player_id in {game.player_id for game in changed}:
        totals.rebuild(player_id)
    for game in changed:
        challenges.keep_score(game)
    return len(changed)


@transaction.atomic
def _judge(moderator: Player, game: Game, standing: Standing) -> bool:
    if store.lock_player(game.player_id) is None:
        return False
    finished = Game.objects.filter(pk=game.pk, finished_at__isnull=False)
    changed = finished.exclude(standing=standing).update(standing=standing)
    closed = game.reports.filter(is_open=True).update(is_open=False)
    if not changed and not closed:
        return False
    recounts.owe(game.player_id)
    points.rank_again(game)
    act = Act.STRUCK if standing == Standing.STRUCK else Act.CLEARED
    admin_log.write(moderator, finished.get(), act)
    return True


def set_banned(*, moderator: Player, player: Player, banned: bool) -> bool:
    """Bans a player or lifts the ban. Returns whether that changed anything."""
    with transaction.atomic():
        clubs = members.lock_clubs_of(player.pk)
        if not Player.objects.filter(pk=player.pk, is_active=banned).update(is_active=not banned):
            return False
        for club in clubs:
            members.keep_organised(club)
        Entry.objects.filter(player=player).delete()
        recounts.owe(player.pk)
        push.close_sockets(player.pk)
        for race_id in player.seats.filter(race__settled_at=None).values_list("race", flat=True):
            push.race_changed(race_id)
        for event_id in unfinished_events_of(player).values_list("pk", flat=True):
            push.event_changed(event_id)
        admin_log.write(moderator, player, Act.BANNED if banned else Act.BAN_LIFTED)
    totals.rebuild(player.pk)
    return True


def set_staff(*, player: Player, is_staff: bool) -> None:
    """Makes a player staff or not, and recounts them, as staff don't rank on daily boards.

    Django's admin logs this act itself.
    """
    Player.objects.filter(pk=player.pk).update(is_staff=is_staff)
    recounts.owe(player.pk)
    transaction.on_commit(lambda: totals.rebuild(player.pk))


@transaction.atomic
def rename(*, moderator: Player, player: Player, username: str) -> None:
    """Renames a player. Raises `IntegrityError` if the name is taken."""
    before, player.username = player.username, username
    player.save(update_fields=["username"])
    admin_log.write(moderator, player, Act.RENAMED, f"{before} → {username}")


def delete(*, moderator: Player, player: Player) -> None:
    # Logged first, so that the deletion takes the name out of this entry too.
    admin_log.write(moderator, player, Act.DELETED)
    players.delete_player(player_id=player.pk)
