"""Links earlier rematches into series, and counts earlier races and challenges between friends."""

from collections.abc import Iterator
from itertools import groupby, permutations
from typing import Any

from django.db import migrations

MOST_WHO_MEET = 8


def link_series(apps: Any, schema_editor: Any) -> None:
    races = apps.get_model("games", "Race").objects
    first: dict[int, int] = {}
    for pk, previous in list(
        races.exclude(previous=None).order_by("pk").values_list("pk", "previous")
    ):
        first[pk] = first.get(previous, previous)
        races.filter(pk=pk).update(series=first[pk])


def races_of(apps: Any) -> Iterator[Any]:
    seats = apps.get_model("games", "Seat").objects.filter(
        place__isnull=False, player__isnull=False, race__round=None
    )
    seats = seats.select_related("race", "player").defer("script").order_by("race")
    for race, together in groupby(seats.iterator(), lambda seat: seat.race):
        parts = [(seat.player, seat.number, seat.place) for seat in together]
        yield race, race.settled_at, race.is_quick, parts


def challenges_of(apps: Any) -> Iterator[Any]:
    challenges = apps.get_model("games", "Challenge").objects
    ranked = apps.get_model("games", "Game").objects.filter(standing="good", player__is_active=True)
    ranked = ranked.exclude(origin="practice").select_related("player").defer("snapshot")
    for pk in list(challenges.filter(round=None).values_list("pk", flat=True)):
        challenge = challenges.select_related("deal").get(pk=pk)
        first = challenge.joined[:MOST_WHO_MEET]
        games = list(ranked.filter(pk__in=first, finished_at__lt=challenge.closes_at))
        keys = sorted(map(order, games))
        places = {str(game.pk): keys.index(order(game)) + 1 for game in games}
        challenges.filter(pk=pk).update(counted=places)
        parts = [(it.player, first.index(it.pk) + 1, places[str(it.pk)]) for it in games]
        yield challenge.deal, max((it.finished_at for it in games), default=None), False, parts


def order(game: Any) -> tuple[float, float, float]:
    if game.status == "won":
        return game.assisted, game.moves, game.seconds
    return 2 + game.assisted, (game.hidden or 0) / 100 - (game.home or 0), game.moves


def count_friends(apps: Any, schema_editor: Any) -> None:
    model = apps.get_model("games", "Friend")
    friends: dict[tuple[int, int], Any] = {}
    for meetings in (races_of(apps), challenges_of(apps)):
        for played, at, is_quick, parts in meetings:
            for (player, _, own), (other, number, theirs) in permutations(parts, 2):
                if player == other or (is_quick and (other.is_guest or other.is_hidden)):
                    continue
                new = model(player_id=player.pk, other_id=other.pk, met_at=at)
                friend = friends.setdefault((player.pk, other.pk), new)
                friend.ahead += own < theirs
                friend.behind += own > theirs
                friend.level += own == theirs
                if at >= friend.met_at:
                    friend.met_at, friend.number = at, number
                    friend.kind, friend.mode = played.kind, played.mode
    model.objects.all().delete()  # Left there if this migration was reversed.
    model.objects.bulk_create(friends.values(), batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [("games", "0030_friends_and_series")]

    operations = [
        migrations.RunPython(link_series, migrations.RunPython.noop),
        migrations.RunPython(count_friends, migrations.RunPython.noop),
    ]
