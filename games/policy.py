"""Who may play, watch, replay and rank. Nothing else decides."""

from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from games.models import Challenge, Deal, Game, Origin, Player, Race, Standing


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


def has_begun(game: Game) -> bool:
    """A race's games are dealt at its countdown, and nobody sees them until that ends."""
    if game.origin != Origin.RACE:
        return True
    return (game.started_at or game.finished_at or timezone.now()) <= timezone.now()


def may_play(viewer: Player | None, game: Game) -> bool:
    return owns(viewer, game) and has_begun(game)


def may_watch(viewer: Player | None, game: Game) -> bool:
    is_allowed = owns(viewer, game) or (is_staff(viewer) and not is_sealed(viewer, game))
    return is_allowed and has_begun(game)


def sealed_until(deal: Deal) -> datetime | None:
    """When the daily, the challenge or the race that is on this deal ends."""
    return end_of(deal.day) if deal.day else deal.sealed_until


def is_sealed(viewer: Player | None, game: Game) -> bool:
    """Whether the game's cards are kept from the viewer, as others may yet play them for a rank."""
    deal, until = game.deal, sealed_until(game.deal)
    if until is None or until <= timezone.now():
        return False
    if viewer is None or deal.day:
        return not is_staff(viewer)
    if challenge := Challenge.objects.filter(deal=deal).first():
        attempt = attempt_at(challenge, viewer)
        if attempt or challenge.maker_id == viewer.pk:
            return not (attempt and attempt.is_finished)
        return not is_staff(viewer)
    return not is_staff(viewer) or deal.games.filter(player=viewer).exists()


def attempt_at(challenge: Challenge, player: Player) -> Game | None:
    """The game that a challenge was made from is its maker's attempt."""
    attempts = Q(deal_id=challenge.deal_id, origin=Origin.CHALLENGE) | Q(pk=challenge.first_game_id)
    return Game.objects.filter(attempts, player=player).order_by("pk").first()


def may_share_live(viewer: Player | None, game: Game) -> bool:
    """Whether the viewer may let friends watch. Never a daily, nor any other shared deal."""
    is_ordinary_deal = game.deal.day is None and not game.is_training and not is_sealed(None, game)
    return owns(viewer, game) and not game.is_finished and is_ordinary_deal


def may_see_tables(race: Race, *, is_racing: bool) -> bool:
    """Whether the racers' tables can be watched live."""
    return not race.rated and not is_racing


def may_challenge_with(viewer: Player | None, game: Game) -> bool:
    """Only on a deal of the site's own: a typed one, or a later position, could be a sure win."""
    is_played = owns(viewer, game) and game.is_finished and game.started_at is not None
    if not is_played or is_sealed(None, game):
        return False
    dealt = game.deal.games.exclude(origin__in=[Origin.PRACTICE, Origin.TRAINING])
    return game.deal.day is not None or dealt.exists()


def may_replay(viewer: Player | None, game: Game) -> bool:
    return not is_sealed(viewer, game) and (game.is_finished or may_watch(viewer, game))


def may_study(viewer: Player | None, game: Game) -> bool:
    """Whether the viewer may review the game, export it or play on from any of its positions."""
    return game.is_finished and not game.is_training and not is_sealed(viewer, game)


def may_play_again(viewer: Player | None, game: Game) -> bool:
    """Whoever has finished a game on today's deal has had their attempt, and may practise."""
    is_own_daily = game.deal.day is not None and game.is_finished and owns(viewer, game)
    return is_own_daily or may_study(viewer, game)


def may_see_secrets(viewer: Player | None, game: Game) -> bool:
    is_onlooker = may_watch(viewer, game) and not owns(viewer, game)
    return game.is_training or may_study(viewer, game) or is_onlooker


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
    is_open = game.is_finished and not game.is_training and may_replay(viewer, game)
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
