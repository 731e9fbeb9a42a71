"""However long a game is, a request reads a bounded part of it at a time."""

import json
import tracemalloc
from dataclasses import replace
from random import Random

import pytest
from asgiref.sync import async_to_sync
from django.core.cache import cache

from benchmarks.long_games import drawing_game
from games import limits
from games.history import frames as replay
from games.history import line
from games.models import packing
from games.web import long_documents
from tests.factories import account, client_for, klondike_game, play
from tests.positions import easy_deal
from tests.site.helpers import body, send


def wandering_game(player):
    """Draws, undoes, redoes and restarts at random. Returns it, and its line at each version."""
    game, random, lines, whole = klondike_game(player), Random(3), [[0]], [0]
    while game.version < 60:
        choices = ["draw"] * 5 + ["undo", "undo", "restart"] * (game.depth > 0)
        game = play(
            game, action := random.choice(choices + ["redo"] * 4 * (game.depth < game.redo_depth))
        )
        if action == "draw":
            whole[game.depth :] = [game.version]
        lines.append(whole[: game.depth + 1])
    return game, lines


def test_pages_and_lines_agree_with_the_play_at_every_version(monkeypatch):
    client = client_for(player := account())
    game, lines = wandering_game(player)
    url = f"{game.get_absolute_url()}frames.json"
    whole = client.get(url).json()
    assert (whole["next"], whole["total"], whole["frames"][-1]["moves"]) == (None, 61, game.moves)
    monkeypatch.setattr(replay, "FRAMES_A_PAGE", 7)
    monkeypatch.setattr(packing, "VERSIONS", 4)
    frames, since = [], 0
    while since is not None:
        page = client.get(url, {"since": since}).json()
        frames, since = frames + page["frames"], page["next"]
    assert frames == whole["frames"]
    assert client.get(url, {"since": 61}).json() == {"frames": [], "next": None, "total": 61}
    for version, expected in enumerate(lines):
        found = line.line_of_play(game, version)
        assert [found.at(depth).version for depth in range(found.depth + 1)] == expected
        assert list(found.moves()) == ["draw"] * found.depth


def test_no_request_takes_more_memory_for_a_longer_game(solvers):
    @async_to_sync
    async def drain(response):
        async for _ in response.streaming_content:
            pass

    def peaks(draws):
        client = client_for(player := account())
        game = drawing_game(player, easy_deal()[0], draws)
        path = game.get_absolute_url()
        for request in (
            lambda: client.get(f"{path}replay/?move={draws - 300}"),
            lambda: client.get(f"{path}frames.json"),
            lambda: client.get(f"{path}export.json"),
            lambda: client.get("/accounts/games.json"),
            lambda: client.post("/games/", {"again": game.uuid, "version": draws}),
        ):
            tracemalloc.start()
            response = request()
            if response.streaming:
                drain(response)
            yield tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            assert response.status_code in (200, 302)

    short, long = list(peaks(2100)), list(peaks(6300))
    assert all(more < 1.3 * less + 50_000 for less, more in zip(short, long, strict=True))


@pytest.mark.parametrize(
    ("move", "shown"), [("499", 499), ("500x", 500), ("9" * 30, 601), ("-", 0)]
)
def test_a_link_opens_on_its_own_page(client, move, shown):
    path = drawing_game(account(), easy_deal()[0], 600).get_absolute_url()
    context = client.get(f"{path}replay/", {"move": move}).context
    assert context["board"]["version"] == shown
    assert context["frames"].count('"version"') <= replay.FRAMES_A_PAGE


def test_a_big_download_waits_for_the_allowance_and_holds_everything(settings, monkeypatch):
    client = client_for(player := account())
    game = drawing_game(player, easy_deal()[0], 2500, resigns=False)
    send(client, game, "hint")
    path = play(game, "resign").get_absolute_url()
    alone = json.loads(body(client.get(f"{path}export.json")))
    assert (len(alone["steps"]), [each["version"] for each in alone["advice"]]) == (2501, [2500])
    settings.RATE_LIMITS = True
    rate = replace(limits.REPLAYED_STEPS, most=1400, seconds=10**9)
    monkeypatch.setattr(limits, "REPLAYED_STEPS", rate)
    spent = []

    async def next_minute(seconds):
        spent.append(rate.add("127.0.0.1", 0))
        cache.clear()

    monkeypatch.setattr(long_documents, "sleep", next_minute)
    assert json.loads(body(client.get("/accounts/games.json")))["games"] == [alone]
    assert spent == [1019, 1000]
