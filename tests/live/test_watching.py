"""Watch links."""

import json

import pytest
from websockets.exceptions import InvalidStatus

from benchmarks.client import Visitor
from games import policy
from games.socket.feed import CLOSE_ENDED
from tests.factories import account, klondike_game, visitor_for
from tests.hosting.support import close_code


def test_a_friend_sees_what_the_player_sees_until_the_link_is_turned_off(server):
    game = klondike_game(player := account()).get_absolute_url()
    owner, friend = visitor_for(server, player), Visitor(server.url)
    assert friend.post(f"{game}watch-link/", link="on").status == 403
    link = owner.post(f"{game}watch-link/", link="on").json()["url"]
    assert game not in link
    with owner.sit(game) as table, friend.sit(link) as watching, friend.sit(link) as meddling:
        board = table.act("draw")
        while (shown := watching.receive())["version"] < 1:
            pass
        assert (shown.pop("type"), shown.pop("running")) == ("table", True)
        assert shown == {name: board[name] for name in shown}
        meddling.socket.send(json.dumps(table.message("draw")))
        assert close_code(meddling) == 1008
        owner.post(f"{game}watch-link/", link="off")
        assert close_code(watching) == CLOSE_ENDED
    assert owner.post(f"{game}watch-link/", link="on").json()["url"] != link
    assert friend.get(link).status == friend.get(f"{link}state.json").status == 404
    with pytest.raises(InvalidStatus):
        friend.sit(link)


def test_a_daily_has_no_watch_link(server):
    game = klondike_game(player := account(), origin="daily", day=policy.today())
    owner = visitor_for(server, player)
    assert owner.post(f"{game.get_absolute_url()}watch-link/", link="on").status == 403
    assert "Let a friend watch" not in owner.get(game.get_absolute_url()).text
