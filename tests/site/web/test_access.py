"""Every route and the socket, as each kind of visitor."""

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator

from games import policy
from games.challenges import services as challenges
from games.models import Game, Origin, Player
from klondike_site.asgi import application
from tests.clubbing import club_of, invitation_to
from tests.eventing import hosted
from tests.factories import (
    LATIN_CROSS,
    account,
    client_for,
    guest,
    klondike_game,
    lost_game,
    peg_game,
    play,
    training_game,
)
from tests.positions import easy_deal, unseen_cards
from tests.racing import room
from tests.site.helpers import ROUTES, body, send

ROLES = ("owner", "other", "guest", "anonymous", "banned", "staff")
OPEN = (200,) * 6
CLOSED = (403,) * 6
ALL_BUT_BANNED = (200, 200, 200, 200, 403, 200)
OWNER_ONLY = (200, 403, 403, 403, 403, 403)
BY_OWNER = (302, 403, 403, 403, 403, 403)
OWNER_AND_STAFF = (200, 403, 403, 403, 403, 200)
STAFF_ONLY = (403, 403, 403, 403, 403, 200)
ACCOUNTS = (200, 200, 302, 302, 302, 200)
STRANGERS = (302, 302, 200, 200, 200, 302)

# The status for each of ROLES, in that order.
PAGES = {
    "/": OPEN,
    "/games/": OPEN,
    "/play/klondike/": OPEN,
    "/play/pegs/": (404,) * 6,
    "/klondike/": OPEN,
    "/klondike/rules/": OPEN,
    "/rules/": OPEN,
    "/about/": OPEN,
    "/learn/": OPEN,
    "/games/latest.json": OPEN,
    "/games/import/device/": ALL_BUT_BANNED,
    "/today/": OPEN,
    "/daily/": OPEN,
    "/training/": OPEN,
    "/training/trap/": OPEN,
    "/leaderboard/": OPEN,
    "/races/": OPEN,
    "/races/ratings/": OPEN,
    "{race}": OPEN,
    "{race}state.json": OPEN,
    "{race}seats/1.json": CLOSED,
    "/challenges/": OPEN,
    "{challenge}": OPEN,
    "{challenge}results.json": OPEN,
    "{challenge}results.csv": OWNER_ONLY,
    "{race}report/": OPEN,
    "{challenge}report/": OPEN,
    "/events/": OPEN,
    "{event}": OPEN,
    "{event}state.json": OPEN,
    "{event}screen/": OPEN,
    "{event}results.csv": OPEN,
    "{event}report/": OPEN,
    "{event}rounds/1/": (404,) * 6,
    "/clubs/": OPEN,
    "{club}": (200, 404, 302, 302, 302, 404),
    "{club}report/": (200, *(404,) * 5),
    "{club_invitation}": (302, *OPEN[1:]),
    "{club_invitation}report/": OPEN,
    "/watch/on/": OPEN,
    "/watch/on/state.json": OPEN,
    "/watch/off/": (404,) * 6,
    "/freecell/617/": OPEN,
    "/freecell/numbers/": OPEN,
    "/pegs/": OPEN,
    "/pegs/puzzles/latin-cross/": OPEN,
    "/pegs/rules/": OPEN,
    "/pegs/solver/": OPEN,
    "/solver/": OPEN,
    "/klondike/solver/": OPEN,
    "/pegs/lesson/": OPEN,
    "/pegs/lesson/centre-game/": OPEN,
    "/pegs/colours/": (400,) * 6,
    "/pegs/colours/?vacate=44": OPEN,
    "{solved}par/": OPEN,
    "{finished}par/": (404,) * 6,
    "{playing}par/": CLOSED,
    "/players/me/": (302, 302, 200, 200, 200, 302),
    "/players/OWNER/": OPEN,
    "/players/banned/": (404, 404, 404, 404, 404, 200),
    "/players/hidden/": (404, 404, 404, 404, 404, 200),
    "/accounts/settings/": ACCOUNTS,
    "/accounts/delete/": ACCOUNTS,
    "/accounts/email/": ACCOUNTS,
    "/accounts/games.json": (200, 200, 200, 403, 403, 200),
    "/accounts/games.csv": (200, 200, 200, 403, 403, 200),
    "/accounts/login/": STRANGERS,
    "/accounts/signup/": STRANGERS,
    "/invitations/unknown/": (302, 302, 404, 404, 404, 302),
    "/accounts/password/reset/": OPEN,
    "/accounts/password/reset/done/": OPEN,
    "/accounts/confirm-email/": OPEN,
    "/admin/games/game/": (302, 302, 302, 302, 302, 200),
    "/admin/login/": (403, 403, 302, 302, 302, 302),
    "/translations/x/fr.js": OPEN,
    "/manifest.webmanifest": OPEN,
    "/service-worker.js": OPEN,
    "/offline/": OPEN,
    "/offline/service-worker.js": OPEN,
    "/offline/old.json": (404,) * 6,
    "/offline/old.zip": (404,) * 6,
    "/offline/draw1/": (302,) * 6,
    "/robots.txt": OPEN,
    "/sitemap.xml": OPEN,
    "/previews/unsigned.jpg": (404,) * 6,
    "/favicon.ico": (302,) * 6,
    "/healthz": OPEN,
    "/readyz": OPEN,
    "{playing}": (200, 403, 403, 403, 403, 302),
    "{playing}result/": CLOSED,
    "{playing}replay/": OWNER_AND_STAFF,
    "{playing}watch/": OWNER_AND_STAFF,
    "{playing}frames.json": OWNER_AND_STAFF,
    "{playing}review/": CLOSED,
    "{playing}export.json": CLOSED,
    "{finished}": (200, 302, 302, 302, 302, 302),
    "{finished}result/": OWNER_ONLY,
    "{finished}replay/": OPEN,
    "{finished}watch/": OWNER_AND_STAFF,
    "{finished}frames.json": OPEN,
    "{finished}review/": OPEN,
    "{finished}export.json": OPEN,
    "{finished}report/": (403, 200, 200, 200, 200, 200),
    "{playing}report/": CLOSED,
    "{daily}report/": STAFF_ONLY,
    "{daily}": (200, 403, 403, 403, 403, 302),
    "{daily}replay/": OWNER_AND_STAFF,
    "{daily}watch/": OWNER_AND_STAFF,
    "{daily}frames.json": OWNER_AND_STAFF,
    "{daily}review/": OWNER_ONLY,
    "{daily}export.json": CLOSED,
    "{challenged}replay/": OWNER_ONLY,
    "{challenged}review/": OWNER_ONLY,
    "{challenged}export.json": CLOSED,
    "{training}": (200, 302, 302, 302, 302, 302),
    "{training}result/": OWNER_ONLY,
    "{training}replay/": OPEN,
    "{training}review/": CLOSED,
    "{training}report/": CLOSED,
    "{of_banned}": (403, 403, 403, 403, 403, 302),
    "{of_guest}": (403, 403, 200, 403, 403, 302),
}
CLUB_BUTTONS = dict.fromkeys(["rename/", "post/", "take-down/", "renew/", "withdraw/"], 302)
CLUB_BUTTONS |= {"promote/": 404, "demote/": 404, "remove/": 404, "leave/": 400, "delete/": 302}
POSTS = [
    ("{playing}review/run/", {}, CLOSED),
    ("{finished}review/run/", {}, OPEN),
    ("{daily}review/run/", {}, OWNER_ONLY),
    ("{playing}review/try/", {"at": "1"}, CLOSED),
    # Whoever may ask is told that no mistake was made there.
    ("{finished}review/try/", {"at": "1"}, (400,) * 6),
    ("{daily}review/try/", {"at": "1"}, (400, 403, 403, 403, 403, 403)),
    ("/pegs/solver/run/", {"start": "44 45"}, OPEN),
    ("/solver/read/", {"cards": "pysol:32001"}, OPEN),
    ("/klondike/solver/read/", {"cards": "pysol:32001"}, OPEN),
    ("/solver/run/", {"cards": "pysol:32001"}, OPEN),
    ("/pegs/read/line/", {"start": "44 45", "moves": "d4-d2"}, OPEN),
    ("/pegs/read/holes/", {"board": "french37", "part": "start", "start": "d4"}, OPEN),
    ("/games/import/", {}, (400, 400, 400, 400, 403, 400)),
    ("/games/import/deals/", {"variant": "draw1"}, ALL_BUT_BANNED),
    ("/preferences/", {"felt": "blue"}, (204,) * 6),
    ("{playing}watch-link/", {"link": "on"}, OWNER_ONLY),
    ("{challenge}nickname/", {}, BY_OWNER),
    ("{challenge}decline/", {}, CLOSED),
    ("/challenges/take/", {"take": "all"}, (302,) * 6),
    ("{event}rename/", {"number": "1"}, BY_OWNER),
    ("{event}remove/", {"number": "1"}, BY_OWNER),
    ("{event}next/", {"round": "2"}, BY_OWNER),
    ("{event}end/", {}, BY_OWNER),
    ("{event}leave/", {}, (302, 302, 302, 403, 403, 302)),
    ("{event}join/", {}, (302, 302, 400, 400, 400, 302)),
    ("{event}finish/", {}, BY_OWNER),
    *(
        ("{club}" + press, {"name": "A", "text": "A", "id": "9999"}, (status, *(404,) * 5))
        for press, status in CLUB_BUTTONS.items()
    ),
    ("{race}bots/", {}, (302, 403, 403, 403, 403, 403)),
    ("{race}rematch/", {}, CLOSED),
    ("{race}leave/", {}, (302, 302, 302, 403, 403, 302)),
    ("{second_race}join/", {}, (302,) * 6),
    ("{second_race}start/", {}, (302,) * 6),
    ("/races/quick/", {}, (302,) * 6),
    ("/games/", {"again": "{playing}"}, CLOSED),
    ("/games/", {"again": "{daily}"}, (302, 403, 403, 403, 403, 403)),
    ("/games/", {"again": "{daily}", "version": "1"}, CLOSED),
    ("/games/", {"again": "{training}"}, CLOSED),
    ("/games/", {"again": "{finished}"}, (302,) * 6),
]


class Cast:
    def __init__(self):
        owner, banned, visitor = account("owner"), account("banned"), guest()
        account("hidden", is_hidden=True)
        players = (owner, account(), visitor, None, banned, account(is_staff=True))
        self.clients = dict(zip(ROLES, map(client_for, players), strict=True))
        self.games = {
            "finished": lost_game(owner),
            "challenged": lost_game(owner),
            "daily": lost_game(owner, origin=Origin.DAILY, day=policy.today()),
            "training": play(training_game(owner), "resign"),
            "solved": play(peg_game(owner), *LATIN_CROSS),
            "playing": klondike_game(owner),
            "of_banned": klondike_game(banned),
            "of_guest": klondike_game(visitor),
        }
        self.paths = {name: game.get_absolute_url() for name, game in self.games.items()}
        shared = {
            "race": room(owner, account()),
            "event": hosted(owner, account()),
            "club": (club := club_of(owner)),
            "second_race": room(owner),
            "challenge": challenges.from_game(
                player=owner, game=self.games["challenged"], hours=1, address="here"
            ),
        }
        self.paths |= {name: each.get_absolute_url() for name, each in shared.items()}
        self.paths["club_invitation"] = invitation_to(club)
        Game.objects.filter(pk=self.games["playing"].pk).update(watch_code="on")
        Player.objects.filter(pk=banned.pk).update(is_active=False)


@pytest.fixture
def cast():
    return Cast()


def connects(client, path, origin="http://localhost:8000", host="localhost:8000"):
    cookies = "; ".join(f"{name}={morsel.value}" for name, morsel in client.cookies.items())
    headers = {"host": host, "origin": origin, "cookie": cookies}

    async def attempt():
        pairs = [(name.encode(), value.encode()) for name, value in headers.items() if value]
        socket = WebsocketCommunicator(application, f"/ws{path}", pairs)
        is_open, _ = await socket.connect(timeout=30)
        await socket.disconnect(timeout=30)
        return is_open

    return async_to_sync(attempt)()


def test_pages(cast):
    found = {
        page: tuple(cast.clients[role].get(page.format(**cast.paths)).status_code for role in ROLES)
        for page in PAGES
    }
    assert found == PAGES


def test_posts(cast, solvers):
    uuids = {name: game.uuid for name, game in cast.games.items()}
    for path, fields, expected in POSTS:
        data = {name: value.format(**uuids) for name, value in fields.items()}
        statuses = []
        for role in ROLES:
            response = cast.clients[role].post(path.format(**cast.paths), data)
            body(response)
            statuses.append(response.status_code)
        assert tuple(statuses) == expected, (path, fields)


def test_no_route_is_left_out(cast):
    tried = [*PAGES, *(path for path, _, _ in POSTS), "{playing}actions/"]
    paths = [page.format(**cast.paths)[1:] for page in tried]
    assert [route for route in ROUTES if not any(map(route.resolve, paths))] == []


@pytest.mark.parametrize("action", ["draw", "resign", "hint", "check"])
def test_only_the_owner_acts(cast, action):
    for role in ROLES[1:]:
        for name in ("playing", "of_banned"):
            reply = send(cast.clients[role], cast.games[name], action)
            assert (reply["code"], reply["ack"]) == ("forbidden", "a1"), role
    assert send(cast.clients["owner"], cast.games["playing"], "draw")["version"] == 1


def test_sockets(cast):
    found = {
        name: [role for role in ROLES if connects(cast.clients[role], path)]
        for name, path in cast.paths.items()
        if name in cast.games
    }
    assert found == {
        "solved": ["owner", "staff"],
        "finished": ["owner", "staff"],
        "challenged": ["owner"],
        "daily": ["owner", "staff"],
        "training": ["owner", "staff"],
        "playing": ["owner", "staff"],
        "of_banned": ["staff"],
        "of_guest": ["guest", "staff"],
    }


@pytest.mark.parametrize("origin", ["", "null", "http://localhost:9", "http://other.test", "//["])
def test_a_socket_from_another_origin_is_turned_away(cast, origin):
    assert not connects(cast.clients["owner"], cast.paths["playing"], origin)


def test_a_socket_to_another_host_or_path_is_turned_away(cast):
    owner = cast.clients["owner"]
    assert not connects(owner, cast.paths["playing"], "http://other.test", "other.test")
    assert not connects(owner, "/games/nothing/")


def test_a_banned_guest_starts_no_game():
    client = client_for(visitor := guest())
    Player.objects.filter(pk=visitor.pk).update(is_active=False)
    assert client.post("/games/", {"kind": "klondike"}).status_code == 403


def test_the_actions_view_needs_the_csrf_header():
    game = klondike_game(owner := account())
    client = client_for(owner, enforce_csrf_checks=True)
    assert client.post(f"{game.get_absolute_url()}actions/").status_code == 403


@pytest.mark.parametrize("is_staff", [False, True])
def test_no_unseen_card_reaches_its_player_even_if_staff(is_staff, solvers):
    player = account(is_staff=is_staff, is_superuser=is_staff)
    setup, moves = easy_deal(3)
    game, client = play(klondike_game(player, setup), *moves[:4]), client_for(player)
    path = game.get_absolute_url()
    pages = ["", "replay/", "watch/", "frames.json", "review/", "export.json", "result/"]
    pages = [path + page for page in pages]
    pages += ["/", "/accounts/games.json", f"/admin/games/game/{game.pk}/change/"]
    told = "".join(body(client.get(page)) for page in pages)
    told += "".join(str(send(client, game, action)) for action in ("hint", "check", "look"))
    state = game.rules.load(game.snapshot)
    quoted = lambda card: f'"{card}"' in told or f"'{card}" in told or f";{card}&" in told  # noqa: E731
    assert quoted(state.columns[6].cards[-1])
    assert list(filter(quoted, unseen_cards(state))) == []
    assert game.snapshot["stock"] not in told


def test_staff_see_the_hidden_cards_of_someone_elses_game(cast):
    frames = cast.clients["staff"].get(cast.paths["playing"] + "frames.json").json()["frames"]
    assert frames[0]["secrets"]["stock"] == easy_deal()[0]["stock"]
