"""A site for members. The routes come from the routers, so a new one is tested as it is added."""

import re
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.contrib.admin.models import LogEntry
from django.urls import URLResolver, get_resolver, resolve
from django.utils import timezone
from django.utils.regex_helper import normalize

from games.models import Invitation, Player
from klondike_site import asgi
from tests.factories import PASSWORD, account, client_for, guest, klondike_game, won_game
from tests.site.helpers import body

OPEN = {
    "accounts/login/",
    "accounts/password/reset/",
    "accounts/password/reset/done/",
    "accounts/password/reset/key/done/",
    "accounts/password/reset/key/%(uidb36)s-%(key)s/",
    "invitations/%(code)s/",
    "service-worker.js",
    "translations/%(build)s/%(language)s.js",
}


@pytest.fixture(autouse=True)
def _members_only(settings):
    settings.MEMBERS_ONLY = True


def routes(patterns, prefix=""):
    """Each route as a format string, with its pattern."""
    for each in patterns:
        for shape, _ in normalize(each.pattern.regex.pattern):
            if isinstance(each, URLResolver):
                yield from routes(each.url_patterns, prefix + shape)
            else:
                yield prefix + shape, each


class Values(dict):
    def __missing__(self, name):
        return "1"


def strangers():
    banned = client_for(player := account())
    Player.objects.filter(pk=player.pk).update(is_active=False)
    return {"nobody": client_for(None), "guest": client_for(guest()), "banned": banned}


def is_turned_away(response):
    if response.status_code == 403:
        return "You are banned" in body(response)
    return response.status_code == 302 and response.url.startswith("/accounts/login/?next=")


def test_no_page_is_open_to_a_stranger_but_the_ways_in():
    game = won_game(account("ann"))
    values = Values(uuid=game.uuid, username="ann", kind="pegs", language="en", app_label="games")
    shapes = {shape for shape, _ in routes(get_resolver().url_patterns)}
    assert len(shapes) > 60
    for shape in shapes:
        resolve(f"/{shape % values}")
    for who, client in strangers().items():
        for ask in (client.get, client.post):
            answered = {shape for shape in shapes if not is_turned_away(ask(f"/{shape % values}"))}
            assert answered == OPEN, who
    assert client_for(account()).get("/players/ann/").status_code == 200
    assert client_for(None).get("/healthz").status_code == 200


def test_no_socket_is_open_to_a_stranger(monkeypatch):
    async def welcome(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})

    @async_to_sync
    async def connects(client, path):
        cookie = "; ".join(f"{name}={each.value}" for name, each in client.cookies.items())
        headers = {"host": "localhost", "origin": "http://localhost", "cookie": cookie}
        encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
        return (await WebsocketCommunicator(asgi.application, path, encoded).connect(10))[0]

    visitors = strangers() | {"member": client_for(account())}
    values = Values(uuid=klondike_game(account()).uuid)
    for shape, route in routes(asgi.routes):
        # Even a consumer that checks nothing is out of a stranger's reach.
        monkeypatch.setattr(route, "callback", welcome)
        path = f"/{shape % values}"
        assert [who for who, client in visitors.items() if connects(client, path)] == ["member"]


def test_the_sign_in_page_leads_a_stranger_to_nothing_closed(client):
    page = body(client.get("/", follow=True))
    links = set(re.findall(r'(?:href|src)="(/(?!static/)[^"]+)"', page))
    assert links and not [link for link in links if is_turned_away(client.get(link))]
    as_script = client.post("/games/", headers={"Accept": "application/json"})
    assert (as_script.status_code, as_script.json()["code"]) == (403, "forbidden")


def join(link, name):
    return client_for(None).post(link, {"username": name, "password1": PASSWORD})


def test_an_invitation_admits_as_many_as_it_has_places():
    staff = client_for(account("teacher", is_staff=True))
    assert "No invitation is open" in body(staff.get("/admin/"))
    fields = {"note": "Year 9", "places": 2, "days": 7}
    page = body(staff.post("/admin/games/invitation/add/", fields, follow=True))
    link = re.search(r"http://testserver(/invitations/[^<]+)<", page)[1]
    assert f'action="{link}"' in body(client_for(None).get(link))
    assert join(link, "no").status_code == 200
    assert [join(link, name).status_code for name in ("ann", "bob", "eve")] == [302, 302, 404]
    assert set(Player.objects.values_list("username", flat=True)) == {"teacher", "ann", "bob"}
    assert [entry.change_message for entry in LogEntry.objects.all()] == ["Invitation made"]


def test_a_withdrawn_expired_or_unknown_invitation_admits_nobody():
    staff, now = client_for(account(is_staff=True)), timezone.now()
    expired, withdrawn = (Invitation.objects.create(expires_at=now + timedelta(n)) for n in (0, 1))
    staff.post("/admin/games/invitation/", {"action": "withdraw", "_selected_action": withdrawn.pk})
    for link in (expired.get_absolute_url(), withdrawn.get_absolute_url(), "/invitations/guess/"):
        assert "no longer works" in body(join(link, "eve"))
    assert Player.objects.count() == 1
    assert LogEntry.objects.get().change_message == "Invitation withdrawn"


def test_the_last_place_goes_to_one_person(monkeypatch):
    invitation = Invitation.objects.create(expires_at=timezone.now() + timedelta(1))
    monkeypatch.setattr(Player, "set_password", lambda *_: Invitation.objects.update(used=1))
    assert "has just run out" in body(join(invitation.get_absolute_url(), "eve"))
    assert not Player.objects.exists()
