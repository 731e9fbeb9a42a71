"""Challenges: one deal, for people who aren't there at the same time."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from engine.text import Text
from games import addresses, limits, policy
from games.kinds import KINDS
from games.kinds.base import NewGame, Variant
from games.models import Challenge, Deal, Game, Origin, Player
from games.refusals import BANNED, Code, RequestError
from games.selectors.challenges import attempts
from games.services import deals, store


def from_game(*, player: Player, game: Game, hours: int, address: str) -> Challenge:
    """A game that is already in an open challenge gives that one."""
    is_in_it = Challenge.objects.filter(first_game=game) | Challenge.objects.filter(deal=game.deal)
    with transaction.atomic():
        store.lock_player(player.pk)
        still_open = is_in_it.filter(closes_at__gt=timezone.now()).first()
        if still_open and policy.owns(player, game):
            return still_open
        progress = KINDS[game.kind].progress
        if progress is None:
            raise RequestError(Code.FORBIDDEN, Text("This game has no challenges."))
        if not policy.may_challenge_with(player, game):
            reason = Text(
                "A challenge needs a finished game of yours, on a whole deal that the site "
                "shuffled and that is not sealed."
            )
            raise RequestError(Code.FORBIDDEN, reason)
        if game.home is None:
            # Stored before games kept their progress.
            home, hidden = progress(game.rules.view(game.rules.load(game.snapshot)))
            Game.objects.filter(pk=game.pk).update(home=home, hidden=hidden)
        old = game.deal
        copy = Deal(kind=old.kind, mode=old.mode, setup=old.setup, level=old.level)
        copy.known_winnable = old.known_winnable or game.is_won
        return _make(player, copy, hours, address, first_game=game)


def on_fresh_deal(
    *, player: Player, variant: Variant, hours: int, address: str, answers: Challenge | None = None
) -> Challenge:
    """One that answers another goes to that one's maker, among their own."""
    origin = Origin.WINNABLE if variant.has_winnable_deals else Origin.RANDOM
    addressee = None
    if answers and answers.maker != player and policy.attempt_at(answers, player):
        addressee = answers.maker
    with deals.dealing(NewGame(variant, origin)) as (deal, _), transaction.atomic():
        store.lock_player(player.pk)
        challenge = _make(player, deal, hours, address, addressee=addressee)
    if addressee:
        Player.objects.filter(pk=addressee.pk).update(has_news=True)
    return challenge


def origin_for(challenge: Challenge, player: Player | None) -> Origin:
    """What a game on the challenge's deal would be for this player."""
    attempt = player and policy.attempt_at(challenge, player)
    if attempt and attempt.is_finished:
        return Origin.PRACTICE
    if not attempt and limits.is_reached(attempts(challenge), limits.ATTEMPTS_A_CHALLENGE):
        most = limits.ATTEMPTS_A_CHALLENGE
        raise RequestError(
            Code.FINISHED, Text("This challenge is full: it has %(most)s players.", most=most)
        )
    return Origin.CHALLENGE


def tell_maker(attempt: Game) -> None:
    answered = Challenge.objects.filter(deal=attempt.deal_id).exclude(maker=attempt.player_id)
    if not attempt.is_late and answered.update(has_news=True):
        Player.objects.filter(pk__in=answered.values("maker")).update(has_news=True)


def mark_seen(player: Player, challenge: Challenge | None = None) -> None:
    """The menu's mark goes on a visit to the list, or once the last news has been read."""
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
        addressee=addressee,
        address_tag=tag,
        closes_at=deal.sealed_until,
    )
