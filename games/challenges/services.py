"""Challenges: one deal, for people who aren't there at the same time."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from engine.registry import rules_for
from engine.text import Text
from games import addresses, limits, policy
from games.challenges.selectors import is_open, results, sent_to, waiting_for
from games.database import store
from games.friends import services as friends
from games.kinds import KINDS, variant_of
from games.kinds.base import NewGame, Variant
from games.models import Challenge, Deal, Friend, Game, Origin, Player
from games.play.services import dealer
from games.play.services.start import create_game
from games.refusals import BANNED, Code, RequestError


def from_game(*, player: Player, game: Game, hours: int, address: str) -> Challenge:
    """Makes a challenge on the game's deal, or on a fresh one if someone could know it.

    A game that already has an open challenge gives that one.
    """
    if KINDS[game.kind].progress is None:
        raise RequestError(Code.FORBIDDEN, Text("This game has no challenges."))
    if not (policy.owns(player, game) and game.is_finished):
        raise RequestError(Code.FORBIDDEN, Text("A challenge needs a finished game of yours."))
    with transaction.atomic():
        store.lock_player(player.pk)
        if made := Challenge.objects.filter(first_game=game, closes_at__gt=timezone.now()).first():
            return made
        (deal := game.deal).refresh_from_db()
        if policy.may_challenge_with(player, game):
            deal.known_winnable |= game.is_won
            challenge = _make(player, deal, hours, address, first_game=game)
            copies = Deal.objects.filter(pk__in=policy.games_with_cards_of(deal).values("deal"))
            copies.update(sealed_until=challenge.closes_at)
            return challenge
    return on_fresh_deal(player=player, variant=variant_of(game), hours=hours, address=address)


def on_fresh_deal(
    *, player: Player, variant: Variant, hours: int, address: str, to: Player | None = None
) -> Challenge:
    """Makes a challenge on a new deal, and sends it `to` someone's Today.

    If one from this player waits there already, it gives that one.
    """
    origin = Origin.WINNABLE if variant.has_winnable_deals else Origin.RANDOM
    # Asked before the deal too, so that a refusal uses none up.
    if to and (waiting := _check_sending(player, to)):
        return waiting
    with dealer.dealing(NewGame(variant, origin)) as (deal, _), transaction.atomic():
        locked = store.lock_players([player.pk, to.pk if to else None])
        if to and (waiting := _check_sending(player, locked.get(to.pk))):
            return waiting
        challenge = _make(player, deal, hours, address, addressee=to)
        if to:
            Player.objects.filter(pk=to.pk).update(has_news=True)
    return challenge


def _check_sending(player: Player, to: Player | None) -> Challenge | None:
    """Returns the player's challenge that `to` has yet to play, or raises if they want no more."""
    if to is None or to == player or not policy.may_be_challenged(to):
        raise RequestError(Code.FORBIDDEN, Text("This player takes no challenges."))
    if sent := sent_to(to).filter(maker=player).first():
        if sent.is_declined:
            reason = Text("They declined your last challenge. You can send another once it closes.")
            raise RequestError(Code.FORBIDDEN, reason)
        return sent
    has_met = Friend.objects.filter(player=player, other=to).exists()
    most = limits.CHALLENGES_WAITING if has_met else limits.CHALLENGES_WAITING_FOR_STRANGERS
    if limits.is_reached(waiting_for(to), most):
        raise RequestError(Code.BUSY, Text("This player has enough challenges waiting. Try later."))
    return None


def decline(*, player: Player, challenge: Challenge) -> None:
    waiting_for(player).filter(pk=challenge.pk).update(is_declined=True)


@transaction.atomic
def set_taking(*, player: Player, takes: bool) -> None:
    """Lets others send the player challenges, or else declines them all, those that wait too."""
    Player.objects.filter(pk=player.pk).update(takes_challenges=takes)
    if not takes:
        waiting_for(player).update(is_declined=True)


def origin_for(challenge: Challenge, player: Player | None, *, must_rank: bool = False) -> Origin:
    """What a game on the challenge's deal would be for this player."""
    attempt = player and policy.attempt_at(challenge, player)
    if not attempt.is_finished if attempt else is_open(challenge):
        return Origin.CHALLENGE
    if must_rank:
        played, closed = Text("You have had your attempt."), Text("This challenge has closed.")
        raise RequestError(Code.FINISHED, played if attempt else closed)
    return Origin.PRACTICE


def join(attempt: Game) -> None:
    """Gives a new attempt the next number, in the transaction that creates it.

    Raises `RequestError` if the challenge is full.
    """
    challenge = Challenge.objects.select_for_update(no_key=True).get(deal=attempt.deal_id)
    if settings.RATE_LIMITS and len(challenge.joined) >= (most := limits.ATTEMPTS_A_CHALLENGE):
        raise RequestError(
            Code.FINISHED, Text("This challenge is full: it has %(most)s players.", most=most)
        )
    challenge.joined.append(attempt.pk)
    challenge.save(update_fields=["joined"])


def deal_to(challenge: Challenge, players: list[Player], now: datetime) -> None:
    """Gives each player an attempt, unasked. The caller holds their locks."""
    deal = challenge.deal
    opening = rules_for(deal.kind, variant_of(deal).revision).start(deal.setup)
    for player in players:
        create_game(player, deal, opening, Origin.CHALLENGE, now, asked_for=False)


def cut_short(challenge: Challenge, now: datetime) -> None:
    """Closes a challenge now, unless it has closed already."""
    if Challenge.objects.filter(pk=challenge.pk, closes_at__gt=now).update(closes_at=now):
        Deal.objects.filter(pk=challenge.deal_id).update(sealed_until=now)


@transaction.atomic
def keep_score(game: Game) -> None:
    """Brings friends' scores up to date with the game's challenge, if any. A repeat is harmless.

    As in a race, the first eight players meet each other, so a crowd costs no more.
    """
    found = Challenge.objects.filter(deal=game.deal_id, round=None)
    first = (found.values_list("joined", flat=True).first() or [])[: limits.SEATS_A_RACE]
    if game.pk not in first:
        return
    players = store.lock_players(Game.objects.filter(pk__in=first).values_list("player", flat=True))
    challenge = found.select_for_update(no_key=True, of=["self"]).get()
    if challenge.joined[: limits.SEATS_A_RACE] != first:  # The newcomer's lock is not held.
        transaction.on_commit(lambda: keep_score(game))
        return
    finished = [each for each in results(challenge).finished if each.game.pk in first]
    places = {str(each.game.pk): each.place for each in finished}
    parts = [
        friends.Part(
            players[player_id],
            first.index(pk) + 1,
            places.get(str(pk)),
            challenge.counted.get(str(pk)),
        )
        for pk, player_id in Game.objects.filter(pk__in=first).values_list("pk", "player")
        if player_id in players
    ]
    times = filter(None, (each.game.finished_at for each in finished))
    friends.count(challenge, parts, max(times, default=challenge.created_at))
    Challenge.objects.filter(pk=challenge.pk).update(counted=places)


def after_attempt(attempt: Game) -> None:
    keep_score(attempt)
    answered = Challenge.objects.filter(deal=attempt.deal_id).exclude(maker=attempt.player_id)
    if not attempt.is_late and answered.update(has_news=True):
        Player.objects.filter(pk__in=answered.values("maker")).update(has_news=True)


def mark_seen(player: Player, challenge: Challenge | None = None) -> None:
    """Clears the marks of news: the challenge's, and the menu's.

    The menu's goes on a visit to the list, or once the last news has been read.
    """
    if challenge and challenge.has_news and challenge.maker_id == player.pk:
        Challenge.objects.filter(pk=challenge.pk).update(has_news=False)
    if player.has_news and not (challenge and player.challenges.filter(has_news=True).exists()):
        Player.objects.filter(pk=player.pk).update(has_news=False)
        player.has_news = False


def _make(
    player: Player,
    deal: Deal,
    hours: int,
    address: str,
    first_game: Game | None = None,
    addressee: Player | None = None,
) -> Challenge:
    now, tag = timezone.now(), addresses.tag(address)
    still_open = Challenge.objects.filter(closes_at__gt=now)
    if not policy.may_start_games(player):
        raise RequestError(Code.FORBIDDEN, BANNED)
    if limits.is_reached(still_open.filter(maker=player), most := limits.CHALLENGES_A_PLAYER):
        reason = Text("You have %(most)s challenges open. Wait for one to close.", most=most)
        raise RequestError(Code.BUSY, reason)
    if limits.is_reached(still_open.filter(address_tag=tag), limits.CHALLENGES_AN_ADDRESS):
        raise RequestError(
            Code.BUSY, Text("Too many challenges are open from your address. Try later.")
        )
    deal.sealed_until = now + timedelta(hours=hours)
    deal.save()
    return Challenge.objects.create(
        deal=deal,
        maker=player,
        first_game=first_game,
        joined=[first_game.pk] if first_game else [],
        addressee=addressee,
        address_tag=tag,
        closes_at=deal.sealed_until,
    )
