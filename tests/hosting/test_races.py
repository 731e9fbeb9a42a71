"""Races with their players on two processes, through crashes."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier

from benchmarks.client import Visitor
from benchmarks.server import wait_until
from games import limits
from tests.hosting.support import in_shell, sign_up
from tests.positions import easy_deal

MOVES = easy_deal()[1]
STOCK = "from tests.racing import *; stock_easy_deals()"


def pair_off(servers):
    """A rated race, with a player on each process. Returns its path and its players."""
    racers = [Visitor(server.url) for server in servers]
    for visitor in racers:
        sign_up(visitor)
        race = visitor.post("/races/quick/", draw=1).path
    return race, racers


def state(visitor, race):
    return visitor.get(f"{race}state.json").json()


def table_of(visitor, race):
    wait_until(lambda: state(visitor, race)["game"], "the start")
    return visitor.sit(f"/games/{state(visitor, race)['game']}/")


def act(visitor, race, moves):
    with table_of(visitor, race) as table:
        for move in moves:
            assert (reply := table.act(move))["type"] == "board", reply


def outcome(race, racers):
    """Each place, with the sign of its change of rating, as both processes tell it."""
    with ThreadPoolExecutor(2) as threads:
        messages = list(threads.map(state, racers, [race] * 2))
    assert [message["status"] for message in messages] == ["over"] * 2
    told = [[(s["place"], s["rating"]["change"] > 0) for s in m["seats"]] for m in messages]
    assert told[0] == told[1]
    for visitor in racers:
        assert len(visitor.get("/accounts/games.json").json()["races"]) == 1
    return told[0]


def test_races_end_rightly_through_a_crash_a_missed_limit_and_a_dead_heat(launch, hosted):
    servers = [launch(hosted), launch(hosted)]
    in_shell(servers[0], STOCK)
    resumed, timed_out, *dead_heats = races = [pair_off(servers) for _ in range(5)]
    with resumed[1][0].sit(resumed[0]) as track:
        for race, racers in races:
            for visitor, count in zip(racers, (10, 30), strict=True):
                act(visitor, race, MOVES[:count])
        # The other process took these moves.
        while track.receive()["seats"][1]["moves"] < 30:
            pass

    for server in servers:
        server.kill()
    code = timed_out[0].split("/")[2]
    in_shell(
        servers[0], f"from tests.racing import *; let_pass(Race.objects.get(code={code!r}), 600)"
    )
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda server: server.start(), servers))
    assert outcome(*timed_out) == [(2, False), (1, True)]

    race, racers = resumed
    act(racers[0], race, MOVES[10:])
    act(racers[1], race, MOVES[30:])
    assert outcome(*resumed) == [(1, True), (2, False)]

    for race, racers in dead_heats:
        together = Barrier(2)

        def finish(visitor, made, race=race, together=together):
            act(visitor, race, MOVES[made:-1])
            with table_of(visitor, race) as table:
                together.wait(60)
                return table.act(MOVES[-1])["seconds"]

        with ThreadPoolExecutor(2) as threads:
            times = list(threads.map(finish, racers, (10, 30)))
        found = outcome(race, racers)
        assert found[times[1] < times[0]][0] == 1 or times[0] == times[1]
        assert sorted(found) == [(1, True), (2, False)]

    changes = "print(list(Player.objects.values_list('rating_changes__races', flat=True)))"
    assert json.loads(in_shell(servers[0], changes)) == [1] * 10


def test_watchers_are_limited_but_a_racer_can_still_ask(launch):
    server = launch({"KLONDIKE_RATE_LIMITS": "on"})
    owner, friend = Visitor(server.url), Visitor(server.url)
    link = owner.post(f"{owner.start_game()}watch-link/", link="on").json()["url"]
    race = owner.post("/races/", draw=1).path
    with ExitStack() as stack:

        def admitted(path, count):
            firsts = [stack.enter_context(friend.sit(path)).first for _ in range(count)]
            return sum(first["type"] != "refused" for first in firsts)

        assert admitted(link, limits.WATCHERS_A_GAME + 2) == limits.WATCHERS_A_GAME
        left = limits.WATCHERS_AN_ADDRESS - limits.WATCHERS_A_GAME
        assert admitted(race, left + 2) == left
        assert state(owner, race)["seats"][0]["you"]
