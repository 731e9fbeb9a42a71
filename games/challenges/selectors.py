"""A challenge's results, and the challenges that a player has a part in."""

from dataclasses import dataclass

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from games import policy
from games.kinds.results import Result, order, places, result_of
from games.models import Challenge, Game, Origin, Player
from games.names import name_of, nicknames_in

LISTED = 50


@dataclass(frozen=True)
class Placing:
    """A finished attempt, with its place among the others."""

    game: Game
    name: str
    result: Result
    place: int


@dataclass(frozen=True)
class Results:
    finished: list[Placing]
    """In order of place."""
    playing: int


def attempts(challenge: Challenge) -> QuerySet[Game]:
    on_its_deal = Q(deal_id=challenge.deal_id, origin=Origin.CHALLENGE)
    return Game.objects.filter(on_its_deal | Q(pk=challenge.first_game_id))


def results(challenge: Challenge) -> Results:
    """Ranks the attempts, less the late, struck or held ones and those of banned players."""
    games = attempts(challenge).select_related("player").defer("snapshot").in_bulk()
    counted = [
        (number, game)
        for number, game in enumerate(map(games.get, challenge.joined), 1)
        if game and game.player.is_active and policy.may_rank(game)
        if (game.finished_at or timezone.now()) < challenge.closes_at
    ]
    ended = [(number, game, result_of(game)) for number, game in counted if game.is_finished]
    ranked = zip(ended, places([order(result) for *_, result in ended]), strict=True)
    nicknames = nicknames_in(challenge)
    finished = [
        Placing(
            game, str(name_of(game.player, number, nicknames.get(game.player_id))), result, place
        )
        for (number, game, result), place in ranked
    ]
    return Results(sorted(finished, key=lambda each: each.place), len(counted) - len(ended))


def stamp(challenge: Challenge) -> str:
    """A text that changes when an attempt begins or ends, and at the closing."""
    counts = attempts(challenge).aggregate(begun=Count("pk"), ended=Count("finished_at"))
    return "{begun}.{ended}.{open:d}".format(**counts, open=is_open(challenge))


def is_open(challenge: Challenge) -> bool:
    return challenge.closes_at > timezone.now()


def sent_to(player: Player) -> QuerySet[Challenge]:
    """The open challenges that were sent to the player, and that they have yet to finish."""
    played = Game.objects.filter(deal=OuterRef("deal"), player=player, finished_at__isnull=False)
    sent = Challenge.objects.filter(addressee=player, closes_at__gt=timezone.now())
    return sent.filter(~Exists(played), maker__is_active=True)


def waiting_for(player: Player) -> QuerySet[Challenge]:
    return sent_to(player).filter(is_declined=False)


def rival_in(challenge: Challenge, player: Player) -> Player | None:
    """Whom a player of the challenge would answer: its maker, or else the best of the others."""
    if not policy.attempt_at(challenge, player):
        return None
    if challenge.maker_id != player.pk:
        return challenge.maker
    placed = (each.game.player for each in results(challenge).finished)
    return next((other for other in placed if other != player), None)


def challenges_of(player: Player) -> QuerySet[Challenge]:
    """The challenges made by the player, sent to them or played by them. No event's."""
    played = player.games.filter(origin=Origin.CHALLENGE).values("deal")
    return Challenge.objects.filter(
        Q(maker=player) | Q(addressee=player, is_declined=False) | Q(deal__in=played), round=None
    )


def latest_of(player: Player) -> list[Challenge]:
    """The latest challenges, with counts of finished attempts: `own`, and others' `answers`."""
    ended = Q(deal__games__origin=Origin.CHALLENGE, deal__games__finished_at__isnull=False)
    is_own = Q(deal__games__player=player)
    counted = challenges_of(player).annotate(
        ended=Count("deal__games", filter=ended),
        own=Count("deal__games", filter=ended & is_own),
    )
    counted = counted.annotate(answers=F("ended") - F("own"))
    return list(counted.select_related("deal", "maker").order_by("-closes_at")[:LISTED])
