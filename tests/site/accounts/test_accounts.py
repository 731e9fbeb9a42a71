import re

import pytest
from django.contrib.sessions.models import Session
from django.core import mail
from django.db import IntegrityError

from games.models import Deal, Entry, Game, Player, Step
from tests.factories import PASSWORD, account, client_for, guest, klondike_game, play, won_game
from tests.site.helpers import body, send


def sign_up(client, username, **fields):
    return client.post("/accounts/signup/", {"username": username, "password1": PASSWORD, **fields})


def sign_in(client, username, password=PASSWORD):
    return client.post("/accounts/login/", {"login": username, "password": password})


@pytest.mark.parametrize(
    "name", ["ANN", "me", "a b c", "=cmd", "guest~1", "bot-01", "Аnn", "x" * 25]
)
def test_a_taken_or_unfit_username_is_refused(client, name):
    account("Ann")
    assert sign_up(client, name).context["form"].errors.keys() == {"username"}


def test_the_database_itself_keeps_usernames_unique_in_any_case():
    account("Ann")
    with pytest.raises(IntegrityError):
        account("aNN")


def test_a_guest_who_signs_up_keeps_their_games_and_carries_on_elsewhere():
    client = client_for(visitor := guest())
    won, playing = won_game(visitor), play(klondike_game(visitor), "draw")
    assert not Entry.objects.exists()
    sign_up(client, "Ann")
    ann = Player.objects.get()
    assert (set(ann.games.all()), ann.totals.get().won) == ({won, playing}, 1)
    assert ann.entries.filter(game=won).exists()
    assert not ann.entries.filter(board__contains=":rate:").exists()
    sign_in(other_device := client_for(None), "ann")
    assert other_device.get("/").context["game"] == playing
    assert send(other_device, playing, "undo")["version"] == 2


def test_signing_in_ends_neither_game_in_progress():
    own = play(klondike_game(account("ann", password=PASSWORD)), "draw")
    client = client_for(visitor := guest())
    as_guest = play(klondike_game(visitor), "draw")
    sign_in(client, "ann")
    assert set(Game.objects.filter(player=own.player, status="playing")) == {own, as_guest}
    assert client.get("/").context["game"] == as_guest


def test_an_untouched_guest_deal_does_not_hide_the_accounts_game(client):
    own = play(klondike_game(account("ann", password=PASSWORD)), "draw")
    Game.objects.update(open_until=0)
    client.post("/games/", {"kind": "klondike", "resume": 1})
    sign_in(client, "ann")
    assert client.get("/").context["game"] == own
    assert client.post("/games/", {"kind": "klondike", "ends": ""}).status_code == 409


def test_a_request_that_crosses_a_sign_in_leaves_the_new_cookie_alone():
    client = client_for(visitor := guest())
    game, other_tab = klondike_game(visitor), client_for(None)
    other_tab.cookies["sessionid"] = client.cookies["sessionid"].value
    sign_up(client, "ann")
    assert "sessionid" not in other_tab.post(f"{game.get_absolute_url()}actions/").cookies
    assert client.post("/accounts/logout/").cookies["sessionid"].value == ""


def test_an_email_address_allows_a_password_reset_in_the_visitors_language(client):
    sign_up(client, "ann", email="ann@example.test")
    client.post(re.search(r"/accounts/confirm-email/\S+", mail.outbox[-1].body)[0])
    stranger = client_for(None, headers={"Accept-Language": "fr"})
    stranger.post("/accounts/password/reset/", {"email": "ann@example.test"})
    assert "mot de passe" in mail.outbox[-1].body
    link = re.search(r"/accounts/password/reset/key/\S+", mail.outbox[-1].body)[0]
    new = "battery staple 7"
    stranger.post(stranger.get(link).url, {"password1": new, "password2": new})
    assert sign_in(stranger, "ann", new).status_code == 302


def test_an_email_address_can_be_added_later():
    client = client_for(player := account())
    client.post("/accounts/email/", {"email": "ann@example.test", "action_add": ""})
    assert "we sent to ann@example.test" in body(client.get("/accounts/email/"))
    client.post(re.search(r"/accounts/confirm-email/\S+", mail.outbox[-1].body)[0])
    assert Player.objects.get(pk=player.pk).email == "ann@example.test"


def test_a_mail_server_that_is_down_does_not_stop_a_sign_up(client, monkeypatch):
    def refuse(*args, **kwargs):
        raise ConnectionRefusedError

    monkeypatch.setattr(mail.EmailMessage, "send", refuse)
    assert sign_up(client, "ann", email="ann@example.test").status_code == 302
    assert "could not send the email" in body(client.get("/accounts/settings/"))


def test_hiding_takes_a_player_off_public_pages_until_it_is_undone():
    game = won_game(player := account("shy-one"))
    own, public = client_for(player), client_for(None)
    pages = ("/leaderboard/", f"{game.get_absolute_url()}replay/")
    own.post("/accounts/settings/", {"hidden": "on"})
    assert not any("shy-one" in body(public.get(page)) for page in pages)
    assert [c.get("/players/shy-one/").status_code for c in (own, public)] == [200, 404]
    own.post("/accounts/settings/", {})
    assert all("shy-one" in body(public.get(page)) for page in pages)


def test_deleting_an_account_takes_its_password_and_removes_its_data_alone():
    client = client_for(player := account(password=PASSWORD))
    shared = won_game(player)
    won_game(player)
    client_for(other := account()).post("/games/", {"again": shared.uuid})
    assert "not your password" in body(client.post("/accounts/delete/", {"password": "guess"}))
    assert Player.objects.count() == 2
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert list(Player.objects.all()) == [other]
    assert [model.objects.count() for model in (Game, Step, Deal, Entry)] == [1, 1, 1, 0]


def test_a_banned_player_is_told_so(client):
    account("ann", password=PASSWORD, is_active=False)
    assert "banned this account" in body(client.get(sign_in(client, "ann").url))


def test_a_new_secret_key_signs_accounts_out_and_leaves_guests_their_games(settings):
    member, visitor = client_for(account()), client_for(player := guest())
    game = play(klondike_game(player), "draw")
    settings.SECRET_KEY = "the key that a new machine made for itself"
    assert member.get("/accounts/settings/").status_code == 302
    assert send(visitor, game, "undo")["version"] == 2


@pytest.mark.parametrize("stored", ["", "é", ".AAAA:1:x", "AAAA:1:x"])
def test_a_damaged_session_is_nobodys(stored):
    client = client_for(account())
    Session.objects.update(session_data=stored)
    assert client.get("/accounts/settings/").status_code == 302
