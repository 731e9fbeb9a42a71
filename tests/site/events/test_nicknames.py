"""Nicknames in events, races and challenges, and what staff do about them."""

import pytest

from games.accounts.services.players import delete_player
from games.models import Event, Nickname, Player, TextReport
from games.races.services import rooms
from tests.eventing import hosted, press, state, table
from tests.factories import account, client_for, guest, play
from tests.racing import COUNTDOWN, give_up, let_pass, room, stock_easy_deals
from tests.site.challenges.test_challenges import make
from tests.site.helpers import body, start

# With a wide letter, an invisible joiner, a Cyrillic letter and a blank one.
REFUSED = ["", "ANN", "\uff41nn", "a\u200dnn", "\u0430nn", "\u3164", "x" * 25, "zoe\u0308  B"]


def test_a_nickname_passes_for_nobody_else():
    event = hosted(account("ann"))
    press(None, event, "join", nickname=" Zoë\t\u202eb ")
    statuses = {press(None, event, "join", nickname=each).status_code for each in REFUSED}
    assert (statuses, Player.objects.count()) == ({400}, 2)
    assert [(row["name"], row["guest"]) for row in state(event)["standings"]] == [("Zoë b", True)]


@pytest.mark.parametrize("page", ["", "screen/", "report/"])
def test_titles_and_nicknames_stay_text(page):
    event = hosted(account(), title='"><i>night')
    press(guest(), event, "join", nickname="<i>me")
    text = body(client_for(event.host).get(event.get_absolute_url() + page))
    assert "<i>me" not in text and "<i>night" not in text and "&lt;i&gt;me" in text


def test_a_race_and_its_rematch_name_a_guest_to_those_with_the_link_only():
    stock_easy_deals()
    race, visitor = room(ann := account("ann")), guest()
    client_for(visitor).post(f"{race.get_absolute_url()}join/", {"nickname": "Zoë"})
    rooms.start(race_id=race.pk, player=ann, owner=None)
    for player in (ann, visitor):
        give_up(let_pass(race, COUNTDOWN), player, 1)
    rematch = client_for(visitor).post(f"{race.get_absolute_url()}rematch/").url
    assert client_for(None).get(f"{rematch}state.json").json()["seats"][0]["name"] == "Zoë (guest)"
    assert "Zoë" in body(client_for(ann).get("/players/ann/"))
    assert "Zoë" not in body(client_for(None).get("/players/ann/"))
    delete_player(player_id=visitor.pk)
    assert not Nickname.objects.exists()


def test_a_challenge_names_a_guest(client):
    stock_easy_deals()
    challenge = make(account())
    play(start(client, challenge=challenge.code, nickname="Zoë"), "draw", "resign")
    (result,) = client.get(f"{challenge.get_absolute_url()}results.json").json()["results"]
    assert result["name"] == "Zoë (guest)"


def test_the_host_renames_and_staff_edit_or_remove_what_is_reported():
    host, visitor, staff = account(), guest(), client_for(account(is_staff=True))
    event = hosted(host, visitor)
    assert press(visitor, event, "rename", number=1, nickname="Rude").status_code == 403
    press(host, event, "rename", number=1, nickname="Polite")
    press(visitor, event, "join", nickname="Rude")
    assert table(event) == [(1, "Polite", [])]

    for text in ("title", "title", Nickname.objects.get().pk):
        press(visitor, event, "report", text=text)
    assert "2 reports of texts" in body(staff.get("/admin/"))
    assert "Polite" in body(staff.get("/admin/games/textreport/"))
    staff.post(f"/admin/games/event/{event.pk}/change/", {"title": " Quiet  night"})
    chosen = {"action": "remove_text", "_selected_action": TextReport.objects.get(is_open=True).pk}
    staff.post("/admin/games/textreport/", chosen)
    assert (Event.objects.get().title, table(event)) == ("Quiet night", [(1, "Player 1", [])])
    assert not TextReport.objects.filter(is_open=True).exists()
