"""Seeded nonsense for every input: no server error, and no change to a game.

Half of it is one bad field in a request that is known to pass, so it gets beyond the first check.
"""

import json
from random import Random

import pytest

from games.models import Game, Step
from tests.factories import account, client_for, klondike_game, lost_game, peg_game
from tests.site.helpers import body

NONSENSE = [
    *["", " ", "0", "-1", "1", "3", "9" * 30, "1e9", "1.5", "NaN", "٣", "²", "\x00", "a\nb", "%s"],
    *["%(x)s", "{{7*7}}", "<script>", "' OR 1=1 --", "../..", "é" * 600, "\u202e", "💥", "[]"],
    *["0001-01-01", "9999-12-31", "2026-02-30", "44", "44 44", "11/33", "klondike", "pegs"],
    *["daily", "rate", "today", "english33", "latin-cross", "won", "draw1", "0" * 32],
]
JSON_NONSENSE = [
    None,
    True,
    -1,
    7,
    20_001,
    1.5,
    2**70,
    1e400,
    [],
    {},
    ["draw"],
    "\ud800",
    *NONSENSE,
]
FIELDS = {
    "/leaderboard/": "kind draw board period games deal puzzle page",
    "/daily/": "draw day page",
    "/players/fuzzer/": "kind variant draw history result page",
    "/pegs/solver/": "puzzle board diagonal vacate start target moves solution",
    "/pegs/colours/": "puzzle board diagonal vacate start target",
    "/solver/": "cards number draw scoring moves",
    "{finished}frames.json": "since",
    "{finished}replay/": "move",
    "/admin/games/game/": "q p o kind mode status__exact assisted__exact created_at__gte",
    "/admin/games/player/": "q p o is_guest__exact",
    "/accounts/login/": "next",
}
FORMS = {
    "/games/": "kind draw deal day puzzle board diagonal vacate start target again version",
    "/pegs/solver/run/": "puzzle board diagonal vacate start target moves solution shortest",
    "/pegs/read/line/": "puzzle board start moves notation",
    "/pegs/read/holes/": "board diagonal part start target",
    "/games/import/deals/": "kind variant draw count",
    "/preferences/": "language felt draw hand",
    "/accounts/signup/": "username email next",
    "/accounts/password/reset/": "email",
}
NEEDED = {
    "/games/": {"kind": "klondike"},
    "/games/import/deals/": {"variant": "draw1", "count": "1"},
    "/pegs/colours/": {"start": "44 45"},
    "/pegs/solver/run/": {"start": "44 45"},
    "/pegs/read/line/": {"start": "44 45", "moves": "44/46"},
    "/pegs/read/holes/": {"part": "start", "start": "44 45"},
}


def sound(page):
    return NEEDED.get(page, {})


def requests(random, page, names, count):
    """A sound request, and then nonsense: in one of its fields, or in several with nothing else."""
    names = names.split()
    yield sound(page)
    for _ in range(count // 2):
        yield sound(page) | {random.choice(names): random.choice(NONSENSE)}
        chosen = random.sample(names, random.randint(1, min(4, len(names))))
        yield {name: random.choice(NONSENSE) for name in chosen}


def runs_a_script(response):
    return "<script>" in body(response) and "html" in response.get("Content-Type", "")


@pytest.fixture
def untouched(caplog):
    player = account("fuzzer", is_staff=True)
    games = lost_game(player), klondike_game(player), peg_game(player)

    def stored():
        return list(player.games.values_list("version", "snapshot", "status", "assisted"))

    before, steps = stored(), Step.objects.count()
    yield player, games
    assert (stored(), Step.objects.filter(game__player=player).count()) == (before, steps)
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]


def test_query_strings(untouched):
    (player, games), random = untouched, Random(1)
    client = client_for(player)
    for page, names in FIELDS.items():
        for query in requests(random, page, names, 60):
            response = client.get(page.format(finished=games[0].get_absolute_url()), query)
            assert response.status_code in (200, 302, 400), (page, query)
            assert response.status_code < 400 or query != sound(page), page
            assert not runs_a_script(response), page


def test_paths(untouched):
    client = client_for(untouched[0])
    for text in NONSENSE:
        for page in (
            "/players/{}/",
            "/games/{}/",
            "/translations/x/{}.js",
            "/admin/games/game/{}/",
        ):
            assert client.get(page.format(text), follow=True).status_code in (200, 404, 405)


def test_forms(untouched, solvers):
    random = Random(2)
    for page, names in FORMS.items():
        for fields in requests(random, page, names, 120):
            if page == "/games/" and "kind" not in fields:
                fields["kind"] = random.choice(["klondike", "pegs"])
            response = client_for(None).post(page, fields)
            assert response.status_code in (200, 204, 302, 400, 404), (page, fields)
            assert response.status_code < 400 or fields != sound(page), page
            assert not runs_a_script(response), page


def test_messages_and_notation(untouched):
    (player, games), random = untouched, Random(3)
    client, codes = client_for(player), set()
    for _ in range(600):
        game = random.choice(games[1:])
        legal = game.rules.legal(game.rules.load(Game.objects.get(pk=game.pk).snapshot))
        near_miss = "".join(random.choices("A9TK10CHSF-/3467 ", k=random.randint(3, 6)))
        action = random.choice([near_miss, "KS-F", "44/47", "redo"])
        message = {"id": "a", "version": 0, "action": "" if action in legal else action}
        if random.random() < 0.7:
            message[random.choice(list(message))] = random.choice(JSON_NONSENSE)
        frame = json.dumps(message).encode()
        if random.random() < 0.2:
            frame = random.choice([frame[:-2], random.randbytes(9), b"[" * 4000, b" " * 5000])
        url = f"{game.get_absolute_url()}actions/"
        reply = client.post(url, frame, content_type="application/json").json()
        assert reply["type"] == "refused", frame
        assert reply["message"]
        codes.add(reply["code"])
    assert codes == {"malformed", "illegal", "stale"}
