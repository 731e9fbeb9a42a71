"""Two processes of one site on PostgreSQL and Redis, with no sticky routing."""

import re
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import psutil

from benchmarks.client import Visitor
from benchmarks.server import wait_until
from engine.registry import GAMES
from games import limits
from games.socket import pace
from games.socket.handshake import CLOSE_SESSION_ENDED
from tests.factories import PASSWORD
from tests.hosting.support import (
    close_code,
    in_shell,
    lose_klondike,
    on,
    sign_up,
    signed_in,
    succeeds,
    win_pegs,
)


def test_pushes_cross_both_ways(pair):
    visitor = Visitor(pair[0].url)
    game = visitor.start_game()
    with visitor.sit(game) as here, on(pair[1], visitor).sit(game) as there:
        assert here.act("draw")["view"] == there.receive()["view"]
        assert there.act("draw")["view"] == here.receive()["view"]

        posted = visitor.post(f"{game}actions/", b'{"id": 1, "version": 2, "action": "undo"}')
        assert posted.json()["version"] == here.receive()["version"] == 3

        visitor.start_game()
        assert here.receive()["status"] == "lost"


def test_a_process_hears_a_game_only_while_it_has_a_socket_on_it(pair, redis):
    visitor = Visitor(pair[0].url)
    game = visitor.start_game()
    with redis.client() as client, visitor.sit(game):

        def listeners():
            return {count for _, count in client.pubsub_numsub(*client.pubsub_channels("*game*"))}

        wait_until(lambda: listeners() == {1}, "one process")
        with on(pair[1], visitor).sit(game):
            wait_until(lambda: listeners() == {2}, "both")
        wait_until(lambda: listeners() == {1}, "the second to leave")


def test_a_sign_out_closes_that_browsers_sockets_in_the_other_process(pair):
    laptop = Visitor(pair[0].url)
    phone = signed_in(pair[0], sign_up(laptop))
    game = laptop.start_game()
    with laptop.sit(game) as left, phone.sit(game) as kept:
        on(pair[1], laptop).post("/accounts/logout/")
        assert close_code(left) == CLOSE_SESSION_ENDED
        assert kept.act("draw")["version"] == 1


def test_everyone_gets_the_same_daily_deal(pair):
    visitors = [Visitor(server.url) for server in pair * 2]
    for visitor in visitors:
        sign_up(visitor)

    def first_view(visitor):
        with visitor.sit(visitor.start_game(kind="klondike", deal="daily", draw=3)) as table:
            return table.board["view"]

    with ThreadPoolExecutor(len(visitors)) as threads:
        first, *others = threads.map(first_view, visitors)
    assert others == [first] * 3


def test_limits_are_counted_across_processes(launch, hosted, redis):
    servers = [launch(hosted | {"KLONDIKE_RATE_LIMITS": "on"}) for _ in range(2)]
    visitor, turn = Visitor(servers[0].url), cycle(servers)
    name, game = sign_up(visitor), visitor.start_game()

    # Counted apart, the two would allow this many. One window's end may fall among them.
    for _ in range(2):
        tries = range(limits.DOWNLOADS.most + 2)
        statuses = [on(next(turn), visitor).get("/accounts/games.csv").status for _ in tries]
        if 429 in statuses:
            break
        with redis.client() as client:
            client.flushall()
    assert statuses[0] == 200
    assert 429 in statuses

    tables = [on(next(turn), visitor).sit(game) for _ in range(limits.SOCKETS_A_PLAYER + 1)]
    assert [table.first["type"] for table in tables[-2:]] == ["board", "refused"]
    for table in tables:
        table.socket.close()

    mover = Visitor(servers[0].url)
    game = mover.start_game()
    for server in servers:
        with on(server, mover).sit(game) as table:
            assert all(table.act("draw")["type"] == "board" for _ in range(pace.LOT + 5))
    with redis.client() as client:
        assert sum(map(int, client.mget(client.keys("*player-messages*")))) == 2 * pace.LOT

    guesser = Visitor(servers[0].url)
    for password in ["wrong"] * 6 + [PASSWORD]:
        page = on(next(turn), guesser).post("/accounts/login/", login=name, password=password)
    assert "Too many failed login attempts" in page.text


def test_two_workers_share_a_port_and_stop_together(launch, hosted):
    server = launch(hosted | {"KLONDIKE_METRICS_TOKEN": "t0ken"}, workers=2)
    children = psutil.Process(server.process.pid).children
    visitor = Visitor(server.url)
    game, tables = visitor.start_game(), []

    def workers_with_a_table():
        ports = {table.socket.local_address[1] for table in tables}
        return sum(
            any(link.raddr and link.raddr.port in ports for link in child.net_connections())
            for child in children()
        )

    def both_have_one():
        if len(tables) == 10:
            tables.pop().socket.close()
        tables.append(visitor.sit(game))
        return workers_with_a_table() == 2

    wait_until(both_have_one, "a socket on each worker")
    tables[0].act("draw")
    assert {table.receive()["version"] for table in tables[1:]} == {1}

    # Whichever worker is asked counts for both.
    assert {table.act("KS-F")["code"] for table in tables} == {"illegal"}
    names = ("moves_total", 'refusals_total{code="illegal"}')
    for found in (server.metrics() for _ in range(6)):
        assert [found[f"klondike_{name}"] for name in names] == [1, len(tables)]
    assert server.metrics()['klondike_open_sockets{kind="game"}'] == len(tables)

    workers = children()
    server.process.terminate()
    assert {close_code(table) for table in tables} == {1012}
    assert not psutil.wait_procs(workers, timeout=60)[1]


def test_probes(pair):
    visitor = Visitor(pair[0].url)
    assert visitor.get("/healthz") == (200, "/healthz", "ok\n")
    pair[0].wait_for_solvers()
    assert pair[0].readiness() == {"database": True, "redis": True, "solvers": sorted(GAMES)}


def test_a_guest_signs_up_keeps_their_games_and_then_deletes_everything(pair):
    visitor = Visitor(pair[0].url)
    games = [win_pegs(visitor), lose_klondike(on(pair[1], visitor))]
    name = sign_up(on(pair[0], visitor))
    stranger = Visitor(pair[1].url)

    for query, listed in (("", [True, True]), ("?history=pegs", [True, False])):
        history = stranger.get(f"/players/{name}/{query}").text
        assert [game in history for game in games] == listed
    assert len(visitor.get("/accounts/games.json").json()["games"]) == 2

    with visitor.sit(visitor.start_game()) as table:
        on(pair[1], visitor).post("/accounts/delete/", password=PASSWORD)
        assert close_code(table) == CLOSE_SESSION_ENDED
    assert {stranger.get(path).status for path in [f"/players/{name}/", *games]} == {404}


def test_hints_checks_and_reviews(pair):
    pair[0].wait_for_solvers()
    visitor = Visitor(pair[0].url)
    game = visitor.start_game(kind="pegs", puzzle="latin-cross")
    with visitor.sit(game) as table:
        hint = {}
        wait_until(lambda: hint.update(table.act("hint")) or hint["type"] == "hint", "a hint")
        assert table.act(hint["move"])["assisted"]
        wait_until(lambda: table.act("check").get("verdict") == "solvable", "a verdict")
        table.act("resign")
    wait_until(lambda: '"result"' in visitor.post(f"{game}review/run/").text, "a review")


def test_every_page_works_on_postgresql(pair):
    first, second = pair
    in_shell(
        first,
        "from random import Random; from games.ops.demo import *\n"
        "bots = list(create_bots(2))\n"
        "list(play_demo(bots=bots, games=24, randomness=Random(1)))\n"
        "play_together(bots=bots, count=2, randomness=Random(1))\n"
        f"Player.objects.create_superuser('boss', password={PASSWORD!r})",
    )
    member = Visitor(first.url)
    name, games = sign_up(member), [win_pegs(member), lose_klondike(member)]
    parts = ["", "result/", "replay/", "review/", "frames.json", "export.json"]
    for path in [
        *("/", "/pegs/", "/pegs/solver/", "/daily/", "/about/", "/rules/", "/leaderboard/?draw=3"),
        *("/races/", "/races/ratings/", "/challenges/"),
        *(f"/players/{name}/", "/players/bot-01/", "/accounts/settings/", "/accounts/games.csv"),
        *(game + part for game in games for part in parts),
    ]:
        assert on(second, member).get(path).status == 200, path

    page = member.get("/leaderboard/").text
    boards = [member.get(link) for link in _links(page, r"(?:/leaderboard/)?\?", "/leaderboard/")]
    assert {board.status for board in boards} == {200}
    assert any("bot-0" in board.text for board in boards)

    boss = signed_in(second, "boss")
    lists = _links(boss.get("/admin/").text, r"/admin/\w+/\w+/(?=\")", "")
    assert "/admin/games/game/" in lists
    for path in lists:
        page = boss.get(path)
        assert page.status == 200, path
        for link in [f"{path}?q=bot-01", *_links(page.text, r"\?", path)]:
            assert boss.get(link).status == 200, link
        for link in _links(page.text, rf"{path}\d+/change/", "")[:1]:
            assert boss.get(link).status == 200, link
    succeeds(first, "rebuild_totals")
    succeeds(first, "verify_games")


def _links(page, start, base):
    found = {link.replace("&amp;", "&") for link in re.findall(rf'href="({start}[^"]*)"', page)}
    return sorted(base + link if link.startswith("?") else link for link in found)
