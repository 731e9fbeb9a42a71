"""Records every page, download and socket frame that each person can get during a race."""

import html
import json
import re
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from engine.klondike import RULES
from games.models import Game, Race
from tests.factories import account, guest, visitor_for
from tests.positions import easy_deal, unseen_cards
from tests.racing import game_of, let_pass, room, search, stock_easy_deals
from tests.site.helpers import ROUTES

SETUP, MOVES = easy_deal()
CARD = re.compile(r"""(?<=["'/ \[,])[A2-9TJQK][CDHS](?=["'.,\] -])""")
GAME_PAGES = [
    route.removeprefix("games/<uuid:uuid>/")
    for route in (str(each.pattern) for each in ROUTES)
    if route.startswith("games/<uuid:uuid>/") and route.count("<") == 1
]


def cards_in(text):
    """Pages load all 52 pictures ahead, which tells nothing."""
    return set(CARD.findall(re.sub(r"<link [^>]+>", "", html.unescape(text))))


class Witness:
    def __init__(self, server, player, race, stack):
        self.player, self.race, self.texts = player, race, []
        self.visitor, self._stack, self._sockets = visitor_for(server, player), stack, []
        self.listen(f"{race.get_absolute_url()}?tables=1")

    def listen(self, path):
        with suppress(InvalidStatus):
            socket = self._stack.enter_context(connect(**self.visitor.handshake(path)))
            self._sockets.append(socket)
            self.texts.append(socket.recv(30))

    def wait_for(self, is_it):
        while not is_it(json.loads(text := self._sockets[0].recv(30))):
            self.texts.append(text)
        self.texts.append(text)

    def search(self):
        """Tries every route, with every game's id, and returns the cards that it has been told."""
        race, visitor = self.race.get_absolute_url(), self.visitor
        paths = ["/games/", "/races/", "/accounts/games.json", "/accounts/games.csv"]
        paths += [race + part for part in ("", "state.json?tables=1", "seats/1.json")]
        paths += ["/admin/games/race/", f"/admin/games/race/{self.race.pk}/change/"]
        for game in Game.objects.filter(seat__race=self.race):
            url = game.get_absolute_url()
            paths += [url + page for page in GAME_PAGES]
            paths += [f"/admin/games/game/{game.pk}/change/", f"/players/{game.player}/"]
            self.listen(url)
            posts = [(f"{url}review/run/", {}), (f"{url}watch-link/", {"link": "on"})]
            posts.append(("/games/", {"again": game.uuid}))
            for path, fields in posts:
                assert visitor.post(path, **fields).status >= 400, path
            for action in ("look", "hint", "check"):
                message = json.dumps({"id": 1, "version": game.version, "action": action})
                self.texts.append(visitor.post(f"{url}actions/", message.encode()).text)
        self.texts += [visitor.get(path).text for path in paths]
        for socket in self._sockets[1:]:
            with suppress(TimeoutError):
                while True:
                    self.texts.append(socket.recv(0))
        return cards_in("\n".join(self.texts))


def seen_after(moves):
    state = RULES.start(SETUP)
    dealt = {*unseen_cards(state), *(column.cards[-1] for column in state.columns)}
    for move in moves:
        state = RULES.apply(state, move)
    return dealt - set(unseen_cards(state))


@pytest.mark.parametrize("is_rated", [True, False], ids=["rated", "unrated"])
def test_no_card_reaches_anyone_who_should_not_see_it(server, is_rated):
    stock_easy_deals()
    ahead, behind = account(), account(is_staff=True, is_superuser=True)
    race = search(ahead) if is_rated else room(ahead, behind)
    with ExitStack() as stack:
        leader, rival, *spectators = everyone = [
            Witness(server, player, race, stack) for player in (ahead, behind, guest(), None)
        ]
        if is_rated:
            rival.visitor.post("/races/quick/", draw=1)
        else:
            leader.visitor.post(f"{race.get_absolute_url()}start/")
        # A countdown long enough for the search.
        race = let_pass(race, -600)
        assert race.rated == is_rated
        assert [each.search() for each in everyone] == [set()] * 4

        let_pass(race, 606)
        with leader.visitor.sit(game_of(race, ahead).get_absolute_url()) as table:
            for move in MOVES[:25]:
                table.act(move)
        for each in everyone:
            each.wait_for(lambda message: message.get("seats", [{}])[0].get("moves") == 25)
        assert leader.search() <= seen_after(MOVES[:25])
        assert rival.search() == seen_after([])
        for each in spectators:
            found = each.search()
            assert not found if is_rated else seen_after([]) < found <= seen_after(MOVES[:25])

        with rival.visitor.sit(game_of(race, behind).get_absolute_url()) as table:
            table.act("resign")
        rival.wait_for(lambda message: message.get("seats", [{}])[-1].get("status") == "lost")
        assert (rival.search() == seen_after([])) == is_rated
        assert rival.search() <= seen_after(MOVES[:25])

        leader.visitor.post(f"{race.get_absolute_url()}leave/")
        assert Race.objects.get().settled_at
        export = spectators[1].visitor.get(f"{game_of(race, ahead).get_absolute_url()}export.json")
        assert len(cards_in(export.text)) == 52
