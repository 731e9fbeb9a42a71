"""An event's table of points, and the result of a round, as plain values."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from games.kinds.results import Result, places
from games.models import Entrant, Event, Round, Score
from games.names import Name, name_of, nicknames_in


class Row(NamedTuple):
    place: int
    name: Name
    points: int
    wins: int
    rounds: tuple[int, ...]
    """The points of each closed round."""


class Placing(NamedTuple):
    place: int | None
    """None if the game doesn't rank."""
    name: Name
    points: int
    result: Result
    game: UUID | None


class Standings(NamedTuple):
    rows: tuple[Row, ...]
    closed: int
    """How many rounds have closed."""
    latest: tuple[Placing, ...]
    """The result of the last of them."""


def standings_of(event: Event, entrants: Iterable[Entrant], latest: Round | None) -> Standings:
    """Adds up the rounds. Ties go to more deals won, and beyond that share a place."""
    closed = latest.number - (latest.closed_at is None) if latest else 0
    scores = Score.objects.filter(round__event=event, round__number__lte=closed)
    points: dict[int, list[int]] = {}
    wins: Counter[int] = Counter()
    for entrant_id, number, gained, is_win in scores.values_list(
        "entrant", "round__number", "points", "is_win"
    ):
        points.setdefault(entrant_id, [0] * closed)[number - 1] = gained
        wins[entrant_id] += is_win
    names = names_of(event, (each for each in entrants if each.pk in points or _is_in(each)))
    rounds = {pk: tuple(points.get(pk, [0] * closed)) for pk in names}
    ranks = places([(-sum(rounds[pk]), -wins[pk]) for pk in names])
    rows = (
        Row(place, name, sum(rounds[pk]), wins[pk], rounds[pk])
        for (pk, name), place in zip(names.items(), ranks, strict=True)
    )
    return Standings(tuple(sorted(rows)), closed, placings_of(event, closed, names))


def names_of(event: Event, entrants: Iterable[Entrant]) -> dict[int, Name]:
    """By entrant's id. Whoever was removed or is banned has none, and is in no table."""
    nicknames = nicknames_in(event)
    return {
        each.pk: name_of(each.player, each.number, nicknames.get(each.player_id or 0))
        for each in entrants
        if not each.is_removed and (each.player is None or each.player.is_active)
    }


def placings_of(event: Event, number: int, names: dict[int, Name]) -> tuple[Placing, ...]:
    scores = Score.objects.filter(round__event=event, round__number=number)
    read = scores.values_list("entrant", "place", "points", "result", "game__uuid")
    placings = (
        Placing(place, names[entrant_id], points, Result(*result), game)
        for entrant_id, place, points, result, game in read
        if entrant_id in names
    )
    return tuple(sorted(placings, key=lambda each: (not each.place, each.place, each.name)))


def _is_in(entrant: Entrant) -> bool:
    return entrant.player is not None and not entrant.has_left
