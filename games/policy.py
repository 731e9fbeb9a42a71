"""Who may play, watch, replay and rank. Nothing else decides."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from typing import Any

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import Challenge, Deal, Event, Game, Member, Origin, Player, Race, Round, Standing
from games.models.deals import fingerprint_of

UNRANKED_SHUFFLES = (Origin.LEVEL, Origin.STAND_IN, Origin.FIRST)
"""The origins of a deal that is no fair sample. It counts in the stats, and on no board."""
PRIVATE_SHUFFLES = (Origin.RANDOM, Origin.WINNABLE, *UNRANKED_SHUFFLES)
"""The origins of a deal that the site shuffled for one player."""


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


def may_have_first_deal(player: Player | None, kind: str) -> bool:
    """Whether no game of this kind was ever shuffled for the player, touched or not."""
    return not player or not player.games.filter(kind=kind, origin__in=PRIVATE_SHUFFLES).exists()


def may_host(player: Player | None) -> bool:
    return player is not None and player.is_active and not player.is_guest


def is_member(viewer: Player | None, club_id: int) -> bool:
    return Member.objects.filter(club=club_id, player=viewer, player__is_active=True).exists()


def may_see_event(viewer: Player | None, event: Event) -> bool:
    """A club's event would show who is in the club, so its link is not enough."""
    return event.club_id is None or is_member(viewer, event.club_id)


def round_of(game: Game) -> Round | None:
    """The round of an event in which the game is played, if any."""
    rounds = Round.objects.select_related("event")
    if game.origin == Origin.RACE:
        return rounds.filter(race__deal=game.deal_id).first()
    if game.origin == Origin.CHALLENGE:
        return rounds.filter(challenge__deal=game.deal_id).first()
    return None


def is_out_of_time(game: Game, now: datetime) -> bool:
    """Whether it is past the end of its race or round. Any other game goes on as practice."""
    is_past = game.deadline is not None and now >= game.deadline
    return is_past and (game.origin == Origin.RACE or round_of(game) is not None)


def has_begun(game: Game) -> bool:
    """Whether the game may be seen yet. A race's games are hidden until its countdown ends."""
    if game.origin != Origin.RACE:
        return True
    return (game.started_at or game.finished_at or timezone.now()) <= timezone.now()


def may_play(viewer: Player | None, game: Game) -> bool:
    return owns(viewer, game) and has_begun(game)


def may_watch(viewer: Player | None, game: Game) -> bool:
    is_allowed = owns(viewer, game) or (is_staff(viewer) and passes_seal(viewer, game))
    return is_allowed and has_begun(game)


def sealed_until(deal: Deal) -> datetime | None:
    """When the daily, the challenge or the race that is on this deal ends."""
    return end_of(deal.day) if deal.day else deal.sealed_until


def opens_at(deal: Deal) -> datetime | None:
    """When the seal ends. A challenge that release 1.1 made from a daily deal outlasts its day."""
    return max(filter(None, (sealed_until(deal), deal.sealed_until)), default=None)


def is_sealed(deal: Deal) -> bool:
    """Whether it may yet be played for a rank. If so, nobody gets its unseen cards."""
    until = opens_at(deal)
    return until is not None and until > timezone.now()


def is_setup_sealed(setup: Mapping[str, Any]) -> bool:
    """Whether cards that a visitor brings are those of a sealed deal."""
    shared = Deal.objects.filter(fingerprint=fingerprint_of(setup))
    shared = shared.exclude(day=None, sealed_until=None).only("day", "sealed_until")
    return any(map(is_sealed, shared))


def passes_seal(viewer: Player | None, game: Game) -> bool:
    """Whether the seal, if any, lets the viewer see the cards that the game's player saw."""
    deal = game.deal
    if not is_sealed(deal):
        return True
    if viewer is None or not viewer.is_active:
        return False
    is_own_result = owns(viewer, game) and game.is_finished
    if deal.day and deal.day >= today():
        return is_own_result or is_staff(viewer)
    still_open = Challenge.objects.filter(closes_at__gt=timezone.now())
    challenges = list(still_open.filter(deal__fingerprint=deal.fingerprint))
    if not challenges:  # Then it is a race's, and racers wait for its end.
        return is_staff(viewer) and not deal.games.filter(player=viewer).exists()
    if any(hasattr(each, "round") for each in challenges):
        return is_own_result
    # Staff too, as they could join it after looking.
    attempts = filter(None, (attempt_at(each, viewer) for each in challenges))
    return is_own_result or any(attempt.is_finished for attempt in attempts)


def games_with_cards_of(deal: Deal) -> QuerySet[Game]:
    """The games on the deal, and the practice games on copies of it."""
    same_cards = Game.objects.filter(deal__fingerprint=deal.fingerprint)
    return same_cards.filter(Q(deal=deal) | Q(origin=Origin.PRACTICE))


def attempt_at(challenge: Challenge, player: Player) -> Game | None:
    """The player's game in a challenge. For its maker, that may be the one it was made from."""
    attempts = Q(deal_id=challenge.deal_id, origin=Origin.CHALLENGE) | Q(pk=challenge.first_game_id)
    return Game.objects.filter(attempts, player=player).order_by("pk").first()


PASSED_OVER = Q(finished_at__isnull=False, started_at=None, assisted=False)
"""A game that ended with no move and no help, and so didn't use up the first try at a number."""


def tries_at(deal: Deal, player: Player) -> QuerySet[Game]:
    """The player's games on these cards in this variant, however they came by them."""
    games = player.games.filter(deal__fingerprint=fingerprint_of(deal.setup), mode=deal.mode)
    return games.exclude(PASSED_OVER)


def is_playing_for_rank(player: Player | None, setup: Mapping[str, Any]) -> bool:
    """Whether the player has a game on these cards that counts. If so, its table gives all help."""
    if player is None:
        return False
    playing = player.games.filter(finished_at=None, deal__fingerprint=fingerprint_of(setup))
    return playing.exclude(origin__in=[Origin.PRACTICE, Origin.TRAINING]).exists()


def may_see_standings(challenge: Challenge, attempt: Game | None) -> bool:
    """Whether the visitor may see a challenge's results.

    If it was made from a game, they must first finish their own, or wait until it closes.
    """
    has_played = attempt is not None and attempt.is_finished
    return has_played or challenge.first_game_id is None or challenge.closes_at <= timezone.now()


def may_share_live(viewer: Player | None, game: Game) -> bool:
    """Whether the viewer may let friends watch. Never a daily, nor any other shared deal."""
    is_ordinary_deal = game.deal.day is None and not game.is_training and not is_sealed(game.deal)
    return owns(viewer, game) and not game.is_finished and is_ordinary_deal


def may_see_tables(race: Race, *, is_racing: bool) -> bool:
    """Whether the racers' tables can be watched live."""
    return not race.rated and not is_racing


def may_follow_rematches(viewer: Player | None, race: Race) -> bool:
    """Whether the race's link lets the viewer into the next. Anyone can find a quick race's."""
    return not race.is_quick or (viewer is not None and race.seats.filter(player=viewer).exists())


def may_be_challenged(player: Player) -> bool:
    return player.is_active and player.takes_challenges and not player.is_bot


def may_challenge_with(viewer: Player | None, game: Game) -> bool:
    """Whether a challenge can be on this game's own deal, as nobody else has met it."""
    is_played = owns(viewer, game) and game.is_finished and game.started_at is not None
    if not is_played or game.origin not in PRIVATE_SHUFFLES or game.deal.sealed_until:
        return False
    return not games_with_cards_of(game.deal).exclude(player=viewer, watch_code="").exists()


def may_replay(viewer: Player | None, game: Game) -> bool:
    return passes_seal(viewer, game) and (game.is_finished or may_watch(viewer, game))


def may_replay_race(viewer: Player | None, race: Race) -> bool:
    """Whether the viewer may replay a settled race.

    Its deal is sealed again if release 1.1 made a challenge from it.
    """
    if race.deal is None or not is_sealed(race.deal):
        return True
    return any(passes_seal(viewer, game) for game in race.deal.games.all())


def may_study(viewer: Player | None, game: Game) -> bool:
    """Whether the viewer may review the game. On a sealed deal, only its player may."""
    is_allowed = not is_sealed(game.deal) or (owns(viewer, game) and passes_seal(viewer, game))
    return game.is_finished and not game.is_training and is_allowed


def may_play_again(viewer: Player | None, game: Game) -> bool:
    """Whether the viewer may practise on the deal, which whoever may review the game may."""
    return may_study(viewer, game)


def may_export(viewer: Player | None, game: Game) -> bool:
    """Whether the viewer may have the whole deal, as a file, a text or a winning line."""
    return not is_sealed(game.deal) and may_study(viewer, game)


def may_see_secrets(viewer: Player | None, game: Game) -> bool:
    is_onlooker = may_watch(viewer, game) and not owns(viewer, game)
    return not is_sealed(game.deal) and (game.is_training or game.is_finished or is_onlooker)


def is_public(player: Player) -> bool:
    """Whether the player appears on leaderboards and has a public page."""
    return player.is_active and not player.is_guest and not player.is_hidden


def may_see_player(viewer: Player | None, player: Player) -> bool:
    return is_public(player) or is_staff(viewer) or (viewer == player and player.is_active)


def is_ordinary(game: Game) -> bool:
    """Whether the game is of the sort that the leaderboards count."""
    return game.origin in (Origin.RANDOM, Origin.WINNABLE, Origin.PUZZLE)


def may_rank(game: Game) -> bool:
    return game.standing == Standing.GOOD and not game.is_practice


def may_score(game: Game) -> bool:
    """Whether it earns points in its round. As in any race, a held win ranks until it is struck."""
    return game.standing != Standing.STRUCK if game.origin == Origin.RACE else may_rank(game)


def may_rank_daily(player: Player, game: Game) -> bool:
    """Whether the game ranks on its day's board. Staff can open the replays, and so don't."""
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
