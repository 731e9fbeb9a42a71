"""Thirty pupils at one address, with the limits on and their whole lesson in one window."""

from dataclasses import replace

import pytest
from django.test import Client

from games import limits
from games.models import Game, Race, Step
from games.solving import POOL
from tests.factories import account, client_for, play
from tests.racing import COUNTDOWN, let_pass, stock_easy_deals
from tests.site.helpers import body, last_line, send, start

PUPILS = 30
MOVES = 120


@pytest.fixture(autouse=True)
def _one_window(settings, monkeypatch):
    settings.RATE_LIMITS = True
    for name, rate in list(vars(limits).items()):
        if isinstance(rate, limits.Rate):
            monkeypatch.setattr(limits, name, replace(rate, seconds=10**9))


def spent():
    return limits.REPLAYED_STEPS.add("127.0.0.1", 0)


def lengthened(game):
    """Gives it `MOVES` steps, as copies of its first: quicker than playing them."""
    game = play(game, "draw")
    step = game.steps.values("game_id", "depth", "action", "at", "snapshot").get(version=1)
    Step.objects.bulk_create(Step(**step, version=number) for number in range(2, MOVES + 1))
    Game.objects.filter(pk=game.pk).update(version=MOVES)
    return game


def ask(send_it, path, *fields):
    response = send_it(path, *fields)
    assert response.status_code in (200, 302), (path, response.status_code)
    return response


def race_together(group):
    host, *others = group
    path = ask(host.post, "/races/", {"draw": 1}).url
    for pupil in others:
        ask(pupil.post, f"{path}join/")
    ask(host.post, f"{path}start/")
    let_pass(Race.objects.get(code=path.split("/")[2]), COUNTDOWN)
    games = [Game.objects.get(uuid=ask(it.get, f"{path}state.json").json()["game"]) for it in group]
    for pupil, game in zip(group, games, strict=True):
        assert send(pupil, lengthened(game), "resign")["status"] == "lost"
    return [(pupil, game, path, len(group)) for pupil, game in zip(group, games, strict=True)]


def look_back(pupil, game):
    for page in ("result/", "replay/", "review/"):
        ask(pupil.get, game.get_absolute_url() + page)
    assert "result" in last_line(ask(pupil.post, f"{game.get_absolute_url()}review/run/"))


def test_a_race_its_replays_and_reviews_and_a_challenge_meet_no_limit(solvers):
    stock_easy_deals()
    pupils, size = [Client() for _ in range(PUPILS)], limits.SEATS_A_RACE
    for pupil in pupils:
        start(pupil, kind="klondike")
    raced = [each for n in range(0, PUPILS, size) for each in race_together(pupils[n : n + size])]
    for pupil, game, path, seats in raced:
        ask(pupil.get, path)
        for number in range(1, seats + 1):
            ask(pupil.get, f"{path}seats/{number}.json")
        look_back(pupil, game)

    teacher = client_for(account())
    path = ask(teacher.post, "/challenges/", {"draw": 1}).url
    attempts = []
    for pupil in pupils:
        ask(pupil.get, path)
        attempts.append(game := start(pupil, challenge=path.split("/")[2]))
        send(pupil, lengthened(game), "resign")
    for pupil, game in zip(pupils, attempts, strict=True):
        for page in ("", "?since=", "results.csv"):
            ask(pupil.get, path + page)
        ask(pupil.get, f"{attempts[0].get_absolute_url()}replay/")
        look_back(pupil, game)
        start(pupil, again=game.uuid)
    assert len(body(ask(teacher.get, f"{path}results.csv")).splitlines()) == 1 + PUPILS


def test_a_review_that_waits_for_the_solver_is_charged_for_no_page_of_frames(client):
    game = play(lengthened(start(client, kind="klondike")), "resign")
    assert not POOL.warm_kinds
    assert client.post(f"{game.get_absolute_url()}review/run/").status_code == 429
    assert spent() == 2


def test_a_races_results_are_charged_for_the_frames_that_they_read():
    stock_easy_deals()
    pupil, _, path, _ = race_together([Client(), Client()])[0]
    frames = pupil.get(f"{path}seats/1.json").json()["frames"]
    assert (len(frames), spent()) == (MOVES + 1, MOVES + 2)
