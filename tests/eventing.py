"""Events in the test database, made and played through their routes."""

from datetime import timedelta

from django.db.models import F

from games.events.selectors.state import games_of
from games.models import Challenge, Deal, Event, Game, Step
from tests.factories import client_for, play
from tests.positions import easy_deal
from tests.racing import COUNTDOWN, let_pass


def press(player, event, button, **fields):
    return client_for(player).post(f"{event.get_absolute_url()}{button}/", fields)


def hosted(host, *players, **fields):
    fields = {"title": "Club night", "variant": "draw1", "rounds": 3, "pace": "live"} | fields
    event = Event.objects.get(code=client_for(host).post("/events/", fields).url.split("/")[2])
    for player in players:
        assert press(player, event, "join", nickname=f"Guest {player.pk}").status_code == 302
    return event


def state(event, player=None):
    return client_for(player).get(f"{event.get_absolute_url()}state.json").json()


def table(event):
    return [(row["place"], row["name"], row["rounds"]) for row in state(event)["standings"]]


def latest(event):
    return event.rounds.latest("number")


def start_round(event):
    assert press(event.host, event, "next").status_code == 302
    return let_pass(latest(event).race, COUNTDOWN)


def game_in(event, player):
    return games_of(latest(event)).get(player=player)


def advance(event, player, moves, *last, **options):
    """Plays the first `moves` of the easy deal's win, or with None all of it."""
    return play(game_in(event, player), *easy_deal()[1][:moves], *last, **options)


def let_days_pass(event, days):
    """Moves all of a daily or weekly event's times back."""

    def back(rows, *fields):
        rows.update(**{field: F(field) - timedelta(days) for field in fields})

    day = Event.objects.get(pk=event.pk).first_day - timedelta(days)
    deals = Deal.objects.filter(challenge__round__event=event)
    back(event.rounds, "closed_at")
    back(Challenge.objects.filter(round__event=event), "closes_at")
    back(deals, "sealed_until")
    back(Game.objects.filter(deal__in=deals), "started_at", "finished_at", "deadline")
    back(Step.objects.filter(game__deal__in=deals), "at")
    Event.objects.filter(pk=event.pk).update(first_day=day, due_at=F("due_at") - timedelta(days))
