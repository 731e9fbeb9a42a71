"""Paging, query counts, exports, languages and headers."""

import csv
import json
import re
from dataclasses import replace
from datetime import datetime

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import limits
from games.history.audit import mismatches
from games.models import Game, Player
from games.stats.selectors import leaderboards
from tests.factories import (
    LATIN_CROSS,
    account,
    client_for,
    klondike_game,
    lost_game,
    peg_game,
    play,
    won_game,
)
from tests.site.helpers import body, send


def test_a_board_pages_and_shows_the_visitors_rank_off_the_page(monkeypatch):
    monkeypatch.setattr(leaderboards, "PAGE_SIZE", 2)
    games = [won_game(account(f"racer{pace}"), pace=pace) for pace in (1, 2, 3)]
    client = client_for(games[2].player)
    first, second = (body(client.get(f"/leaderboard/?board=time&page={n}")) for n in (1, 2))
    assert re.findall(r'data-rank="(\d)"', first) == ["1", "2", "3"]
    assert ("<tfoot>" in first, 'rel="next"' in first) == (True, True)
    assert ("<tfoot>" in second, 'rel="next"' in second) == (False, False)
    assert all(f"{game.get_absolute_url()}replay/" in first for game in games)
    assert "The first place is free" in body(client.get("/leaderboard/?draw=3"))


def test_the_history_is_paged_and_filtered():
    player = account("ann")
    lost = [lost_game(player, draw=3) for _ in range(21)]
    won, pegs = won_game(player, pace=0), play(peg_game(player), *LATIN_CROSS)
    klondike_game(player), klondike_game(player)

    def listed(query):
        return client_for(None).get(f"/players/ann/?{query}").context["history"]

    assert listed("") + listed("page=2") == [pegs, won, *reversed(lost)]
    assert listed("result=won") == [pegs, won]
    assert listed("history=pegs") == [pegs]
    assert listed("history=draw1&result=lost") == []


def test_a_name_on_a_board_stays_text(client):
    won_game(account('<i>"x'))
    page = body(client.get("/leaderboard/"))
    assert '<a href="/players/%3Ci%3E%22x/">&lt;i&gt;&quot;x</a>' in page
    assert '<i>"x' not in page


def test_query_counts_do_not_grow_with_the_data():
    staff = account("staff", is_staff=True)
    client = client_for(staff)
    expected = {
        "/leaderboard/": 6,
        "/leaderboard/?board=wins": 6,
        "/leaderboard/?kind=pegs": 6,
        "/players/staff/": 22,
        "/daily/": 10,
        "/today/": 14,
        "/pegs/": 5,
        "/admin/games/game/": 7,
    }
    for _ in range(2):
        for player in (staff, account(), account()):
            won_game(player), lost_game(player), play(peg_game(player), *LATIN_CROSS)
        counts = {}
        for url in expected:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            counts[url] = len(queries)
        assert counts == expected


def test_the_win_screen_shows_records_and_ranks():
    won_game(account(), pace=1)
    player = account()

    def screen(pace):
        path = won_game(player, pace=pace).get_absolute_url()
        return body(client_for(player).get(f"{path}result/"))

    assert "Your first win" in screen(3)
    faster, slower = screen(2), screen(4)
    assert "your fastest win" in faster
    assert "No. 2 in Fastest win" in faster
    assert "Fastest win" not in slower
    assert "No. 1 in Most wins" in slower


def test_an_export_replays_to_its_result(client):
    game = won_game(account())
    export = client.get(f"{game.get_absolute_url()}export.json").json()
    state = game.rules.start({**export["setup"], "moves": [s["action"] for s in export["steps"]]})
    assert (export["format"], export["kind"], export["rules"], state.won()) == (
        1,
        "klondike",
        1,
        True,
    )
    first, last = (datetime.fromisoformat(export["steps"][n]["at"]) for n in (0, -1))
    assert (
        export["result"].items()
        >= {
            "status": "won",
            "score": state.score,
            "moves": len(export["steps"]),
            "seconds": (last - first).total_seconds(),
            "assisted": False,
        }.items()
    )


def test_replay_frames_show_undos_and_hints():
    client = client_for(player := account())
    game = play(klondike_game(player), "draw", "undo")
    hint = send(client, game, "hint")
    frames = client.get(f"{play(game, 'resign').get_absolute_url()}frames.json").json()["frames"]
    assert [(frame["action"], frame["moves"]) for frame in frames] == [
        ("deal", 0),
        ("draw", 1),
        ("undo", 2),
        ("resign", 2),
    ]
    assert frames[2]["asked"] == [{"action": "hint", "answer": hint["move"]}]


def test_replays_are_limited_by_their_length(client, settings, monkeypatch):
    path = won_game(account()).get_absolute_url()
    whole, rest = (client.get(f"{path}frames.json?since={n}").json()["frames"] for n in (0, 40))
    assert rest == whole[40:]
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "REPLAYED_STEPS", replace(limits.REPLAYED_STEPS, most=50))
    pages = ("replay/", "review/", "frames.json", "export.json")
    assert [client.get(path + page).status_code for page in pages] == [429] * 4


def test_downloads_hold_every_finished_game_and_no_formula(monkeypatch):
    monkeypatch.setattr("games.history.games.BATCH", 2)
    player = account()
    games = [lost_game(player), won_game(player, pace=0), play(peg_game(player), *LATIN_CROSS)]
    klondike_game(player), lost_game(account())
    # No form accepts this name, but a shell could set it.
    Player.objects.filter(pk=player.pk).update(username="=1+1")
    client, ids = client_for(player), [str(game.uuid) for game in reversed(games)]
    assert [g["id"] for g in json.loads(body(client.get("/accounts/games.json")))["games"]] == ids
    rows = list(csv.DictReader(body(client.get("/accounts/games.csv")).splitlines()))
    assert [(row["id"], row["player"]) for row in rows] == [(id, "'=1+1") for id in ids]
    assert [row["status"] for row in rows] == ["won", "won", "lost"]


def test_the_language_follows_the_browser_then_the_choice_then_the_account():
    player = account()
    client = client_for(player, headers={"Accept-Language": "fr-CA,fr;q=0.9"})
    assert "La croix de Malte" in body(client.get("/pegs/"))
    assert "Il n’y a rien à annuler" in send(client, klondike_game(player), "undo")["message"]
    client.post("/preferences/", {"language": "en", "felt": "wine"})
    elsewhere = body(client_for(player, headers={"Accept-Language": "fr"}).get("/pegs/"))
    assert "Maltese cross" in elsewhere
    assert 'data-felt="wine"' in elsewhere.partition("<head>")[0]


def test_a_bad_preference_is_refused_and_a_bad_cookie_ignored(client):
    assert client.post("/preferences/", {"felt": "tartan"}).status_code == 400
    client.cookies["preferences"] = "felt=%22%3E&back=blue&x=y"
    assert 'data-felt="green" data-back="blue"' in body(client.get("/rules/"))


def test_the_policy_allows_no_inline_script_and_no_other_site(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert not re.search(r"unsafe|\*|http", policy)


@pytest.mark.parametrize("url", ["/", "/pegs/", "/leaderboard/", "/accounts/login/"])
def test_a_page_waits_for_its_last_part_before_it_paints(client, url):
    page = body(client.get(url, follow=True))
    awaited = re.search(r'<link rel="expect" href="#(\w+)" blocking="render">', page)[1]
    assert page.index(f'id="{awaited}"') > page.index("</main>")


def test_demo_bots_really_play_and_stay_off_a_real_site(client):
    call_command("demo", players=3, games=9, seed=2)
    assert [(p.is_bot, p.games.count()) for p in Player.objects.all()] == [(True, 3)] * 3
    assert all(game.is_finished and not mismatches(game) for game in Game.objects.all())
    won = Game.objects.filter(status="won").first()
    board = client.get("/leaderboard/", {"kind": won.kind, "variant": won.mode, "games": "all"})
    assert "demo bot" in body(board)
    account()
    with pytest.raises(CommandError, match="real players"):
        call_command("demo", players=1, games=1)


def test_a_new_cookie_does_not_fetch_the_translations_again(client):
    assert client.get("/translations/x/fr.js")["Vary"] == "Accept-Encoding"
    assert "Cookie" in client.get("/about/")["Vary"]
