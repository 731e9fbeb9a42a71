"""Whose an upload becomes, and that it is stored once."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connections
from django.test import Client

from games import chores
from games.accounts.services.players import adopt_guest, delete_player
from games.imports import views
from games.models import Game, Player, Task
from tests.factories import PASSWORD, account, client_for, guest
from tests.importing import send_game, stored, upload

DEVICE = "/games/import/device/"


def label(client):
    return client.get(DEVICE).json()["owner"]


def test_a_visitor_becomes_a_guest_and_then_an_account_and_each_game_is_stored_once():
    client = Client(enforce_csrf_checks=True)
    first = client.get(DEVICE)
    assert "no-store" in first["Cache-Control"]
    assert (first.json()["owner"], Player.objects.count()) == ("", 0)
    assert send_game(client, upload()).status_code == 403
    client.defaults["HTTP_X_CSRFTOKEN"] = first.json()["csrf"]
    as_guest = client.post(DEVICE).json()["owner"]
    sent, waiting = upload(owner=as_guest), upload(owner=as_guest)
    game = stored(client, sent)
    assert stored(client, sent) == game

    client.post("/accounts/signup/", {"username": "ann", "password1": PASSWORD})
    now = client.get(DEVICE).json()
    assert (now["owner"].startswith("account-"), now["former"]) == (True, [as_guest])
    client.defaults["HTTP_X_CSRFTOKEN"] = now["csrf"]
    assert stored(client, sent) == game
    assert stored(client, waiting) != game
    assert [each.player.username for each in Game.objects.all()] == ["ann", "ann"]


def test_one_players_game_goes_to_no_other():
    ann, bob, visitor = client_for(account()), client_for(account()), guest()
    anns, guests = upload(owner=label(ann)), upload(owner=label(client_for(visitor)))
    for client in (bob, client_for(guest()), client_for(None)):
        for sent in (anns, guests):
            response = send_game(client, sent)
            assert (response.status_code, response.json()["code"]) == (409, "other_owner")
    assert not Game.objects.exists()
    delete_player(player_id=visitor.pk)
    assert send_game(bob, guests).status_code == 409
    assert stored(client_for(None), guests).player.is_guest


@pytest.mark.locking
def test_an_id_belongs_to_its_sender_alone():
    ann, bob, sent = client_for(account()), client_for(account()), upload()
    anns, bobs = stored(ann, sent), stored(bob, sent)
    assert anns.player != bobs.player
    assert (stored(ann, sent), stored(bob, sent)) == (anns, bobs)
    assert stored(bob, sent | {"id": str(anns.uuid)}) not in (anns, bobs)
    other_cards = sent["setup"] | {"stock": sent["setup"]["stock"][::-1]}
    assert send_game(ann, sent | {"setup": other_cards}).status_code == 400


@pytest.mark.locking
def test_uploads_that_race_make_one_game(monkeypatch):
    ann, sent, together, keep = account(), upload(), Barrier(3), views.games.keep

    def keep_together(**arguments):
        together.wait(30)
        return keep(**arguments)

    def send(client):
        try:
            return stored(client, sent)
        finally:
            connections.close_all()

    monkeypatch.setattr(views.games, "keep", keep_together)
    with ThreadPoolExecutor(3) as threads:
        games = list(threads.map(send, [client_for(ann) for _ in range(3)]))
    assert games == [Game.objects.get()] * 3
    assert ann.totals.get().practice_played == 1


def test_a_sign_in_that_is_under_way_doubles_nothing():
    ann, visitor, sent = account(), guest(), upload()
    game = stored(client_for(visitor), sent)
    chores.begin(Task.DEPART, visitor.pk, heir_id=ann.pk)
    assert stored(client_for(ann), sent) == game
    assert send_game(client_for(visitor), upload()).status_code == 429
    adopt_guest(guest_id=visitor.pk, player_id=ann.pk)
    assert list(ann.games.all()) == [game]


def test_a_banned_player_sends_nothing_and_becomes_no_guest():
    clients = [client_for(account()), client_for(guest())]
    Player.objects.update(is_active=False)
    for client in clients:
        assert send_game(client, upload()).status_code == client.post(DEVICE).status_code == 403
    assert (Player.objects.count(), Game.objects.count()) == (2, 0)
