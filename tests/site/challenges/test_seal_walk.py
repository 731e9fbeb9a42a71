"""A walk over every route and socket, in search of a sealed deal's unseen cards."""

import html
import json
import re
from itertools import product
from random import Random

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

from engine.cards import DECK, name
from engine.klondike import RULES, shuffle
from engine.klondike.formats import write_deal
from games import policy
from games.history.steps import read_steps
from games.models import Deal, Game, Origin
from games.play.services.start import start_game
from games.previews.preview import Preview
from klondike_site import asgi
from tests.eventing import game_in, hosted, start_round
from tests.factories import account, client_for, guest, klondike_game, play
from tests.positions import unseen_cards
from tests.racing import game_of, running
from tests.site.challenges.test_challenges import make
from tests.site.helpers import body, start

CODES = re.compile(r"(?<![A-Za-z0-9])(?:[A2-9TJQK][CDHS])+(?![A-Za-z0-9])")
NAMES = {str(name(card)).removeprefix("the "): card for card in DECK}


def in_preview(found):
    """A fan of aces or kings is the same for every deal."""
    preview = Preview.read(found[1])
    return str(preview._replace(parts=[]) if preview.art == "fan" else preview)


def cards_in(text):
    """By code, alone or in a run, or by name. Pages load all 52 pictures, which tells nothing."""
    text = re.sub(r"<link [^>]+>", "", html.unescape(text))
    text = re.sub(r"/previews/(\S+~\S+)\.jpg", in_preview, text)
    cards = {card for run in CODES.findall(text) for card in re.findall("..", run)}
    text = text.lower()
    return cards | {card for words, card in NAMES.items() if words in text}


def routes(patterns, prefix=""):
    """Each route as a format, with the names of its parameters."""
    for each in patterns:
        regex = prefix + each.pattern.regex.pattern.removeprefix("^")
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, regex)
        else:
            yield from normalize(regex)


class World:
    """One sealed deal, on which the maker and the guest have finished and the friend has begun."""

    def __init__(self, seed):
        self.randomness = Random(seed)
        self.setup = shuffle(self.randomness, 1)
        self.maker, self.friend, self.guest = account("maker"), account("friend"), guest()
        self.staff = account("staff", is_staff=True)
        self.roles = {name: getattr(self, name) for name in ("maker", "friend", "guest", "staff")}
        self.roles["stranger"] = None
        self.shared, self.may_see_others = None, ["staff"]

    def play(self, game, length, *last):
        state, moves = RULES.load(game.snapshot), []
        for _ in range(length):
            moves.append(self.randomness.choice(RULES.legal(state)))
            state = RULES.apply(state, moves[-1])
        return play(game, *moves, *last)

    def take_turns(self, game_for, first=None):
        self.play(game_for(self.guest), 3, "resign")
        self.play(game_for(self.friend), 1)
        self.first = first or self.play(game_for(self.maker), 12, "resign")

    def stock(self):
        fields = {"kind": "klondike", "mode": "draw1", "known_winnable": True, "spare": True}
        Deal.objects.create(**fields, setup=self.setup)

    def challenge_from_a_game(self):
        first = self.play(klondike_game(self.maker, self.setup), 12, "resign")
        self.play(start(client_for(self.maker), again=first.uuid, version=5), 2, "resign")
        self.challenge(make(self.maker, game=first.uuid), first)

    def fresh_challenge(self):
        self.stock()
        self.challenge(make(self.maker))

    def challenge(self, made, first=None):
        self.shared, self.may_see_others = made, ["maker", "guest"]
        self.take_turns(lambda player: start(client_for(player), challenge=made.code), first)

    def daily(self):
        deal = Deal.objects.create(
            kind="klondike", mode="draw1", setup=self.setup, day=policy.today()
        )
        self.take_turns(lambda it: start_game(player_id=it.pk, deal=deal, origin=Origin.DAILY))

    def race(self):
        self.stock()
        # The last racer is in no role, so the race outlasts whatever the others press.
        self.shared = race = running(self.maker, self.friend, self.guest, account())
        self.may_see_others = ["staff", "maker", "guest", "stranger"]
        self.take_turns(lambda player: game_of(race, player))

    def live_round(self):
        self.stock()
        # The host and the last entrant are in no role, so the round outlasts whatever is pressed.
        self.shared = hosted(account(), self.maker, self.friend, self.guest, account())
        start_round(self.shared)
        self.take_turns(lambda player: game_in(self.shared, player))

    def weekly_round(self):
        self.stock()
        self.shared = hosted(account(), self.maker, self.friend, self.guest, pace="weekly")
        self.may_see_others = []
        self.take_turns(lambda player: game_in(self.shared, player))

    def unseen_by(self, role):
        """The cards that showed in no game that is open to them."""
        unseen = set(unseen_cards(RULES.start(self.setup)))
        for game in self.games:
            if role in self.may_see_others or game.player == self.roles[role]:
                for (snapshot,) in read_steps(game, "snapshot"):
                    unseen &= set(unseen_cards(RULES.load(snapshot)))
        return unseen

    def paths(self, patterns):
        """A route with a new parameter fails here, until it is given values."""
        values = {
            "uuid": [game.uuid for game in self.games],
            "code": [self.shared.code if self.shared else "none"],
            "object_id": {self.first.pk, (self.shared or self.first).pk},
            "username": ["maker", "friend"],
            "number": [1, 2],
            "kind": ["klondike"],
            "language": ["en"],
            "app_label": ["games"],
            "pk": [self.maker.pk],
            "version": ["1"],
            "page": ["1"],
            **{each: ["1"] for each in ("id", "build", "key", "uidb36", "content_type_id", "url")},
        }
        return [
            "/" + route % dict(zip(names, chosen, strict=True))
            for route, names in routes(patterns)
            for chosen in product(*(values[each] for each in names))
        ]

    def walk(self, role):
        """Yields each request, with what it was told."""
        player, pages = self.roles[role], self.paths(get_resolver().url_patterns)
        client = client_for(player)
        for path in pages:
            yield path, body(client.get(path, {"tables": 1}))
        for path in self.paths(asgi.routes):
            yield path, heard(client, f"{path}?tables=1&opening=1")
        for game in self.games:
            for action in ("look", "hint", "check"):
                path = f"{game.get_absolute_url()}actions/"
                message = {"id": 1, "version": game.version, "action": action}
                yield path, body(client.post(path, message, content_type="application/json"))
            for version in (0, game.version):
                fields = {"again": game.uuid, "version": version}
                yield "again", body(client.post("/games/", fields, follow=True))
        # An empty form might ban or delete somebody in the admin. Signing out comes last.
        for path in sorted(pages, key=lambda path: path == "/accounts/logout/"):
            if not path.startswith("/admin/"):
                yield f"POST {path}", body(client.post(path, {"at": 1, "link": "on"}))

    def leaks(self, role, harmless):
        self.games = list(Game.objects.filter(deal__fingerprint=self.first.deal.fingerprint))
        unseen, digits = self.unseen_by(role), write_deal(self.setup, "digits").strip()
        assert len(unseen) > 20
        return {
            request
            for request, text in self.walk(role)
            if unseen & cards_in(text) - harmless.get(request, set()) or digits in text
        }


def heard(client, path, may_be_silent=False):
    """All that a socket sends as it opens."""
    cookies = "; ".join(f"{key}={morsel.value}" for key, morsel in client.cookies.items())
    headers = {"host": "localhost:8000", "origin": "http://localhost:8000", "cookie": cookies}

    async def listen():
        pairs = [(key.encode(), value.encode()) for key, value in headers.items()]
        socket, frames = WebsocketCommunicator(asgi.application, path, pairs), []
        is_open, _ = await socket.connect(timeout=30)
        while is_open and not ((frames or may_be_silent) and await socket.receive_nothing(0.05)):
            frames.append(json.dumps(await socket.receive_output(30)))
        await socket.disconnect(timeout=30)
        return "".join(frames)

    return async_to_sync(listen)()


@pytest.fixture
def harmless(client):
    """The cards that pages show before there is any deal, such as the solver's whole deck."""
    found = routes(get_resolver().url_patterns)
    plain = ("/" + route % {"kind": "klondike"} for route, names in found if {*names} <= {"kind"})
    return {path: cards_in(body(client.get(path))) for path in plain}


@pytest.mark.parametrize(
    ("seed", "deal"),
    list(
        enumerate(
            [
                World.challenge_from_a_game,
                World.fresh_challenge,
                World.daily,
                World.race,
                World.live_round,
                World.weekly_round,
            ]
        )
    ),
)
def test_no_route_gives_an_unseen_card_of_a_sealed_deal(solvers, harmless, seed, deal):
    deal(world := World(seed))
    for role in ("stranger", "staff", "guest", "maker", "friend"):
        assert (role, world.leaks(role, harmless)) == (role, set())
        assert policy.is_sealed(Deal.objects.get(pk=world.first.deal_id))


def test_the_walk_finds_the_cards_once_the_seal_is_gone(solvers, harmless, monkeypatch):
    (world := World(0)).challenge_from_a_game()
    monkeypatch.setattr(policy, "is_sealed", lambda deal: False)
    path = world.first.get_absolute_url()
    expected = {path + page for page in ("replay/", "review/", "frames.json", "export.json")}
    assert world.leaks("stranger", harmless) >= {*expected, f"POST {path}review/run/", "again"}


def test_the_walk_hears_the_sockets():
    (world := World(0)).daily()
    path = f"/ws{world.first.get_absolute_url()}"
    columns = RULES.load(world.first.snapshot).columns
    showing = {card for column in columns for card in column.face_up}
    assert cards_in(heard(client_for(world.maker), path)) >= showing
