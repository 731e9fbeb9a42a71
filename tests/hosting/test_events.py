"""An event with its players on two processes, through crashes."""

from concurrent.futures import ThreadPoolExecutor

from benchmarks.client import Visitor
from tests.hosting.support import in_shell, sign_up
from tests.hosting.test_races import MOVES, STOCK, act, state


def at_once(work, *each):
    with ThreadPoolExecutor(4) as threads:
        return list(threads.map(work, *each))


def crash(servers, meanwhile=""):
    for server in servers:
        server.kill()
    if meanwhile:
        in_shell(servers[0], meanwhile)
    at_once(lambda server: server.start(), servers)


def test_points_are_given_once_through_crashes_in_a_round_and_between_rounds(launch, hosted):
    servers = [launch(hosted), launch(hosted)]
    in_shell(servers[0], STOCK)
    sign_up(host := Visitor(servers[0].url))
    event = host.post("/events/", title="Night", variant="draw1", rounds=2, pace="live").path
    twin = Visitor(servers[1].url)
    for cookie in host.cookies:
        twin.cookies.set_cookie(cookie)
    players = [Visitor(server.url) for server in servers * 2]
    at_once(lambda it, name: it.post(f"{event}join/", nickname=name), players, "ABCD")

    def start_and_play(counts):
        at_once(lambda it: it.post(f"{event}next/"), (host, twin))
        at_once(lambda it, count: act(it, event, MOVES[:count]), players, counts)

    def told():
        states = at_once(state, players, [event] * 4)
        assert all(each["standings"] == states[0]["standings"] for each in states)
        rows = [(row["place"], row["name"], row["rounds"]) for row in states[0]["standings"]]
        return states[0]["status"], rows

    with host.sit(event) as feed:
        start_and_play((10, 30, 20, 1))
        # The other process took the leader's moves.
        while [seat["name"][0] for seat in feed.receive()["seats"]] != ["B", "C", "A"]:
            pass
    crash(servers)
    act(players[0], event, MOVES[10:])
    at_once(lambda it: act(it, event, ["resign"]), players[1:])
    first = ("between", [(1, "A", [7]), (2, "B", [3]), (3, "C", [2]), (4, "D", [1])])
    assert told() == first
    crash(servers)
    assert told() == first

    start_and_play((1, 20, 0, 30))
    crash(servers, "from tests.racing import *; let_pass(Race.objects.latest('pk'), 600)")
    final = [(1, "A", [7, 1]), (2, "B", [3, 2]), (3, "D", [1, 3]), (4, "C", [2, 0])]
    assert told() == ("over", final)
    assert in_shell(servers[0], "print(Race.objects.count(), Score.objects.count())") == "2 7"
