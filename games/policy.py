"""Who may play, watch, replay and rank. Nothing else decides."""

from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.utils import timezone

from games.models import Game, Origin, Player, Standing


def today() -> date:
    return day_of(timezone.now())


def day_of(moment: datetime) -> date:
    """The site's day, which follows its time zone."""
    return moment.astimezone(timezone.get_default_timezone()).date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(1), time(), timezone.get_default_timezone())


def owns(viewer: Player | None, game: Game) -> bool:
    return viewer is not None and viewer.is_active and viewer.pk == game.player_id


def is_staff(viewer: Player | None) -> bool:
    return viewer is not None and viewer.is_active and viewer.is_staff


def may_enter(visitor: object) -> bool:
    """Whether the site is open to this visitor, beyond its ways of signing in."""
    is_member = isinstance(visitor, Player) and visitor.is_active and not visitor.is_guest
    return is_member or not settings.MEMBERS_ONLY


def may_start_games(player: Player) -> bool:
    return player.is_active


def may_watch(viewer: Player | None, game: Game) -> bool:
    return owns(viewer, game) or is_staff(viewer)


def is_sealed(viewer: Player | None, game: Game) -> bool:
    """Whether this is a daily deal that others may still be playing for a rank."""
    return game.deal.day is not None and game.deal.day >= today() and not is_staff(viewer)


def may_replay(viewer: Player | None, game: Game) -> bool:
    return not is_sealed(viewer, game) and (game.is_finished or may_watch(viewer, game))


def may_study(viewer: Player | None, game: Game) -> bool:
    """Whether the viewer may review the game, export it or play on from any of its positions."""
    return game.is_finished and not is_sealed(viewer, game)


def may_play_again(viewer: Player | None, game: Game) -> bool:
    """Whoever has finished a game on a sealed deal has had their attempt, and may practise."""
    return may_study(viewer, game) or (game.is_finished and owns(viewer, game))


def may_see_secrets(viewer: Player | None, game: Game) -> bool:
    return may_study(viewer, game) or (is_staff(viewer) and not owns(viewer, game))


def is_public(player: Player) -> bool:
    """Whether the player appears on leaderboards and has a public page."""
    return player.is_active and not player.is_guest and not player.is_hidden


def may_see_player(viewer: Player | None, player: Player) -> bool:
    return is_public(player) or is_staff(viewer) or (viewer == player and player.is_active)


def is_ordinary(game: Game) -> bool:
    """Whether it is of those that the leaderboards count."""
    return game.origin in (Origin.RANDOM, Origin.WINNABLE, Origin.PUZZLE)


def may_rank(game: Game) -> bool:
    return game.standing == Standing.GOOD and not game.is_practice


def may_rank_daily(player: Player, game: Game) -> bool:
    """Staff can open the day's replays, and so don't rank."""
    return game.started_at is not None and may_rank(game) and not player.is_staff


def may_set_records(game: Game) -> bool:
    return game.standing == Standing.GOOD


def may_report(viewer: Player | None, game: Game) -> bool:
    is_open = game.is_finished and may_replay(viewer, game)
    return is_open and not owns(viewer, game) and game.standing != Standing.STRUCK


def may_judge(moderator: Player, game: Game) -> bool:
    """Whether they may strike or clear the game. On their own games, only a superuser may."""
    return is_staff(moderator) and (moderator.is_superuser or not owns(moderator, game))


def may_ban(moderator: Player, player: Player) -> bool:
    return (
        is_staff(moderator)
        and moderator != player
        and (moderator.is_superuser or not player.is_staff)
    )


def may_delete(moderator: Player, player: Player) -> bool:
    return may_ban(moderator, player) and player.username != Player.FORMER_STAFF


def may_reset_password(moderator: Player, player: Player) -> bool:
    return may_ban(moderator, player) and not player.is_guest and not player.is_bot


def may_rename(moderator: Player, player: Player) -> bool:
    is_own_name = moderator == player and is_staff(moderator) and moderator.is_superuser
    return is_own_name or may_reset_password(moderator, player)
