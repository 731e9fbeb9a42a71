"""Races in the test database, on a deal whose win is known."""

from datetime import timedelta

from django.db.models import F

from games.deals.spares import SPARES_A_LEVEL
from games.kinds import winnable_variants
from games.models import Deal, Game, Race, Step
from games.races.services import rooms, starting
from tests.factories import client_for, play
from tests.positions import easy_deal

AS_SCRIPT = {"Accept": "application/json"}
COUNTDOWN = starting.COUNTDOWN.total_seconds()


def stock_easy_deals():
    """The next winnable draw 1 deals are `easy_deal()`."""
    fields = {"kind": "klondike", "mode": "draw1", "known_winnable": True, "spare": True}
    easy = [Deal(**fields, setup=easy_deal()[0]) for _ in range(SPARES_A_LEVEL)]
    # The oldest spare goes first, and a running server may be adding its own.
    Deal.objects.filter(**fields, pk__lt=Deal.objects.bulk_create(easy)[0].pk).delete()


def room(maker, *others, bots=(), minutes=10):
    variant = winnable_variants()[0]
    race = rooms.make(player=maker, variant=variant, minutes=minutes, address="here", bots=bots)
    for player in others:
        rooms.join(race_id=race.pk, player=player)
    return race


def running(maker, *others, **options):
    race = room(maker, *others, **options)
    rooms.start(race_id=race.pk, player=maker, owner=None)
    return let_pass(race, COUNTDOWN)


def search(player, draw=1):
    variant = winnable_variants()[draw > 1]
    return rooms.find_quick(player=player, variant=variant, address=f"home of {player.pk}")


def paired(first, second):
    search(first)
    return let_pass(search(second), COUNTDOWN)


def let_pass(race, seconds):
    """Moves all of the race's times back, and returns it as it then is."""

    def back(rows, *fields):
        rows.update(**{field: F(field) - timedelta(seconds=seconds) for field in fields})

    back(Race.objects.filter(pk=race.pk), "seen_at", "starts_at", "ends_at", "settled_at")
    back(race.seats, "present_until")
    back(Deal.objects.filter(race=race), "sealed_until")
    back(Game.objects.filter(seat__race=race), "started_at", "finished_at", "deadline")
    back(Step.objects.filter(game__seat__race=race), "at")
    return Race.objects.get(pk=race.pk)


def game_of(race, player):
    return Game.objects.get(seat__race=race, player=player)


def win(race, player):
    return play(game_of(race, player), *easy_deal()[1])


def give_up(race, player, moves=0):
    return play(game_of(race, player), *easy_deal()[1][:moves], "resign")


def places(race):
    return list(race.seats.order_by("number").values_list("place", flat=True))


def press(player, race, button, **fields):
    """Returns the error, if there is one."""
    url = f"{race.get_absolute_url()}{button}/"
    return client_for(player).post(url, fields, headers=AS_SCRIPT).json().get("error")


def state(race, player=None):
    return client_for(player).get(f"{race.get_absolute_url()}state.json").json()
