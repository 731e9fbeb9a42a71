"""Finding games."""

from collections.abc import Iterator

from django.db.models import Case, Q, QuerySet, When

from games.models import Deal, Game, Origin, Player, Seat, Status

BATCH = 50
SHARED = (Origin.DAILY, Origin.CHALLENGE, Origin.RACE)
PRACTICE_AND_TRAINING = (Origin.PRACTICE, Origin.TRAINING)
_UNCLAIMED = Q(asked_for=False, started_at=None)
"""A deal that came by itself, and has no move."""


def unfinished(player: Player) -> QuerySet[Game]:
    """The player's unfinished games, the most recently open first.

    A deal that came by itself goes last until it is played.
    """
    playing = player.games.filter(finished_at=None).select_related("deal")
    return playing.order_by(Case(When(_UNCLAIMED, then=1), default=0), "-open_until", "-id")


def in_progress(player: Player | None) -> list[Game]:
    """The unfinished games that the player asked for, or has played in."""
    if player is None:
        return []
    return list(unfinished(player).exclude(_UNCLAIMED).defer("snapshot", "deal__setup"))


def in_slot(player: Player, deal: Deal, origin: Origin) -> list[Game]:
    """The unfinished games that a new one would replace. Only a sign-in leaves more than one.

    A player has a slot for each variant or puzzle, one for each kind's practice and for its
    training, and one for each daily deal, challenge or race.
    """
    if origin in SHARED:
        slot = Q(origin=origin, deal=deal)
    elif origin in PRACTICE_AND_TRAINING:
        slot = Q(origin=origin, deal__kind=deal.kind)
    else:
        slot = Q(deal__kind=deal.kind, deal__mode=deal.mode)
        slot &= ~Q(origin__in=[*SHARED, *PRACTICE_AND_TRAINING])
    return list(unfinished(player).filter(slot))


def finished(player: Player) -> QuerySet[Game]:
    """The games that the player made a move in and that have ended, latest first. No training."""
    games = player.games.filter(finished_at__isnull=False, started_at__isnull=False)
    return games.exclude(origin=Origin.TRAINING).order_by("-finished_at", "-id")


def each_finished(player: Player) -> Iterator[Game]:
    """Yields the player's finished games, in batches with no query left open between."""
    left = games = finished(player).select_related("deal").defer("snapshot")
    while batch := list(left[:BATCH]):
        yield from batch
        at, last = batch[-1].finished_at, batch[-1].pk
        left = games.filter(finished_at__lte=at).exclude(finished_at=at, id__gte=last)


def history(player: Player, *, kind: str, variant: str, status: Status | None) -> QuerySet[Game]:
    wanted = {"kind": kind, "mode": variant, "status": status}
    games = finished(player).filter(**{name: value for name, value in wanted.items() if value})
    return games.select_related("deal").defer("snapshot", "deal__setup")


def race_of_game(game_id: int) -> int:
    return Seat.objects.values_list("race", flat=True).get(game=game_id)
