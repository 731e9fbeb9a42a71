"""Clubs, through their routes."""

import json
from datetime import date, timedelta

import pytest
from django.urls import get_resolver

from games import limits, policy
from games.accounts.services import players
from games.models import Club, Event, Game, Notice, Origin, TextReport
from games.moderation.services import moderation
from games.ops import cleanup
from tests.clubbing import club_of, invitation_to
from tests.eventing import advance, game_in, hosted, press, start_round
from tests.factories import account, client_for, guest, lost_game, won_game
from tests.racing import stock_easy_deals
from tests.site.challenges.test_seal_walk import World, heard
from tests.site.helpers import body


@pytest.fixture
def people():
    stock_easy_deals()
    return [account(name) for name in ("annika", "bobbie", "cyrille")]


def act_on(club, organiser, button, player):
    return press(organiser, club, button, id=club.memberships.get(player=player).pk)


def organisers(club):
    return [each.player for each in club.members.filter(is_organiser=True)]


def table(club, viewer, **query):
    rows = client_for(viewer).get(club.get_absolute_url(), query).context["rows"]
    return [(row.place, str(row.name), row.points, row.rounds, row.wins) for row in rows]


def play_round(event, moves):
    start_round(event)
    for player, count in moves.items():
        advance(event, player, count)
    press(event.host, event, "end")


def test_an_invitation_can_be_withdrawn_and_renewed(people):
    ann, bob, cy = people
    first = invitation_to(club := club_of(ann, bob))
    assert first not in body(client_for(bob).get(club.get_absolute_url()))
    assert client_for(cy).get(first).status_code == 200
    assert f'"/accounts/signup/?next={first}"' in body(client_for(None).get(first))
    assert client_for(guest()).post(first).url.startswith("/accounts/signup/")
    assert press(bob, club, "withdraw").status_code == 403
    press(ann, club, "withdraw")
    assert client_for(cy).post(first).status_code == 404
    assert club.members.count() == 2
    press(ann, club, "renew")
    assert client_for(cy).post(first).status_code == 404
    for _ in range(2):
        client_for(cy).post(second := invitation_to(club))
    assert club.members.count() == 3
    act_on(club, ann, "remove", cy)
    assert client_for(cy).post(second).status_code == 404


def test_a_club_always_has_an_organiser_to_host_its_events(people):
    ann, bob, cy = people
    club, staff = club_of(ann, bob, cy, dee := account()), account(is_staff=True)
    event = hosted(ann, club=club.code)
    fields = {"title": "Mine", "rounds": 1, "club": club.code}
    assert [client_for(it).post("/events/", fields).status_code for it in (bob, staff)] == [
        403,
        404,
    ]
    assert act_on(club, bob, "promote", bob).status_code == 403
    for refused in (press(ann, club, "leave"), act_on(club, ann, "demote", ann)):
        assert "A club needs an organiser" in body(refused)
    act_on(club, ann, "promote", cy)
    assert press(ann, club, "leave").url == "/clubs/"
    assert organisers(club) == [cy] == [Event.objects.get().host]
    press(cy, club, "post", text="Rude")
    moderation.set_banned(moderator=staff, player=cy, banned=True)
    assert organisers(club) == [bob] == [Event.objects.get().host]
    assert not {"cyrille", "Rude"} & set(body(client_for(bob).get(club.get_absolute_url())).split())
    players.delete_player(player_id=bob.pk)
    assert organisers(club) == [dee] == [Event.objects.get().host]
    for player in (cy, dee):
        players.delete_player(player_id=player.pk)
    assert (Club.objects.get().name, Notice.objects.count()) == ("", 0)
    assert client_for(ann).get(event.get_absolute_url()).status_code == 404
    assert (cleanup.drop_deserted_events(), cleanup.drop_deleted_clubs()) == (1, 1)


def test_deleting_a_club_closes_its_events_and_keeps_their_games(people):
    ann, bob, _ = people
    club = club_of(ann, bob)
    event, link = hosted(ann, bob, club=club.code, pace="daily"), invitation_to(club)
    game = advance(event, bob, 1)
    assert press(bob, club, "delete").status_code == 403
    assert press(ann, club, "delete").url == "/clubs/"
    assert cleanup.drop_deleted_clubs() == 0
    for path in (club.get_absolute_url(), event.get_absolute_url(), link):
        assert client_for(bob).get(path).status_code == 404
    for path in ("/today/", "/events/"):
        assert event.title not in body(client_for(bob).get(path))
    assert client_for(bob).get(f"{game.get_absolute_url()}replay/").status_code == 200
    assert Event.objects.get().is_over


def test_the_table_adds_up_a_month_by_the_sites_clock(people, settings):
    settings.TIME_ZONE = "Pacific/Auckland"
    ann, bob, cy = people
    club = club_of(ann, bob, cy)
    event, other = hosted(ann, ann, bob, cy, club=club.code), hosted(ann, ann)
    play_round(other, {ann: None})
    for moves in ({ann: 20, bob: None, cy: 1}, {ann: 20, bob: 1}, {ann: 1}):
        play_round(event, moves)
    assert table(club, cy) == [
        (1, "bobbie", 7, 2, 1),
        (2, "annika", 5, 3, 0),
        (3, "cyrille", 1, 1, 0),
    ]
    midnight = policy.end_of(date(2025, 1, 31))
    event.rounds.filter(number=1).update(closed_at=midnight - timedelta(seconds=1))
    event.rounds.filter(number=2).update(closed_at=midnight)
    players.set_hidden(player_id=bob.pk, hidden=True)
    act_on(club, ann, "remove", cy)
    assert table(club, ann, month="2025-01") == [(1, "Player 2", 6, 1, 1), (2, "annika", 2, 1, 0)]
    assert table(club, ann, month="2025-02") == [(1, "annika", 2, 1, 0), (2, "Player 2", 1, 1, 0)]
    assert table(club, ann) == [(1, "annika", 1, 1, 0)]
    assert "bobbie" not in body(client_for(ann).get(club.get_absolute_url()))


def test_boards_narrow_to_ones_club(people):
    ann, bob, cy = people
    club = club_of(cy, bob)
    for player in people:
        won_game(player)
        lost_game(player, origin=Origin.DAILY, day=policy.today())

    def ranks(path, **query):
        page = client_for(cy).get(path, {"variant": "draw1", **query}).context["standings"]
        return [(row.rank, row.entry.player) for row in page.rows], page.own.rank

    for path in ("/daily/", "/leaderboard/"):
        everyone = [player for _, player in ranks(path)[0]]
        assert len(everyone) == 3
        everyone.remove(ann)
        own = everyone.index(cy) + 1
        assert ranks(path, club=club.code) == (list(enumerate(everyone, 1)), own)
        assert ranks(path, club=club.code, page=2) == ([], own)
    for path in ("/daily/", "/leaderboard/", "/races/ratings/", "/freecell/617/"):
        assert client_for(ann).get(path, {"club": club.code}).status_code == 404


def test_no_route_shows_a_club_to_one_who_was_removed_or_never_in_it(people, transactional_db):
    ann, bob, cy = people
    club = club_of(ann, bob, cy)
    press(ann, club, "post", text="Biscuits")
    event, link = hosted(ann, ann, bob, cy, club=club.code), club.invitation
    play_round(event, {ann: 1, bob: 1, cy: 1})
    start_round(event)
    act_on(club, ann, "remove", cy)
    assert game_in(event, cy).is_finished
    socket = f"/ws{event.get_absolute_url()}?tables=1"
    assert "bobbie" in heard(client_for(ann), socket)
    assert heard(client_for(cy), socket, may_be_silent=True) == ""

    world = World(0)
    world.games = [world.first] = [Game.objects.filter(player=cy).earliest("pk")]
    paths = {"/players/annika/", "/players/cyrille/", "/clubs/", "/events/", "/today/", "/daily/"}
    uuid = str(world.first.uuid)
    for code in (club.code, link, event.code, event.rounds.get(number=1).race.code):
        world.shared = Club(pk=1, code=code)
        paths |= {it for it in world.paths(get_resolver().url_patterns) if code in it or uuid in it}
    for outsider in (cy, None):
        client = client_for(outsider)
        for path in paths:
            shown = body(client.get(path, {"tables": 1, "club": club.code}))
            assert [word for word in ("Hillside", "Biscuits", "bobbie") if word in shown] == [], (
                path
            )
    assert press(cy, event, "join").status_code == 404


def test_texts_stay_text_and_staff_can_edit_or_remove_them(people):
    ann, bob, _ = people
    club, staff = club_of(ann, bob, name=" <b>A\u202e  B "), client_for(account(is_staff=True))
    assert club.name == "<b>A B"
    assert press(bob, club, "post", text="Mine").status_code == 403
    for text in (" \u200b\n", "x" * 501):
        assert press(ann, club, "post", text=text).status_code == 400
    press(ann, club, "post", text="<i>One\r\n\r\n\r\n\r\ntwo\a ")
    notice = Notice.objects.get()
    assert "&lt;i&gt;One<br><br>two<" in (
        page := body(client_for(bob).get(club.get_absolute_url()))
    )
    assert "<b>A" not in page
    saved = json.loads(body(client_for(ann).get("/accounts/games.json")))
    assert (saved["clubs"][0]["name"], saved["notices"][0]["text"]) == (club.name, notice.text)

    press(bob, club, "report", text=notice.pk)
    client_for(None).post(f"{invitation_to(club)}report/", {"text": "name"})
    assert "&lt;i&gt;One" in body(staff.get("/admin/games/textreport/"))
    assert "annika (organiser)" in body(staff.get(f"/admin/games/club/{club.pk}/change/"))
    staff.post(f"/admin/games/notice/{notice.pk}/change/", {"text": "A\r\nB"})
    assert Notice.objects.get().text == "A\nB"
    press(bob, club, "report", text=notice.pk)
    reports = list(TextReport.objects.filter(is_open=True).values_list("pk", flat=True))
    staff.post("/admin/games/textreport/", {"action": "remove_text", "_selected_action": reports})
    assert press(ann, club, "rename", name="Again").status_code == 403
    assert (Club.objects.get().name, Notice.objects.count()) == ("Unnamed club", 0)


def test_limits(people, settings, monkeypatch):
    settings.RATE_LIMITS = True
    for name in ("CLUBS_A_PLAYER", "EVENTS_A_CLUB", "NOTICES_A_CLUB"):
        monkeypatch.setattr(limits, name, 1)
    monkeypatch.setattr(limits, "MEMBERS_A_CLUB", 2)
    ann, bob, cy = people
    hosted(ann, club=(club := club_of(ann, bob)).code)
    press(ann, club, "post", text="One")
    event = {"title": "Two", "rounds": 1, "club": club.code}
    assert "events already" in body(client_for(ann).post("/events/", event))
    assert "Take one down" in body(press(ann, club, "post", text="Two"))
    assert "is full" in body(client_for(cy).post(invitation_to(club)))
    assert "clubs already" in body(client_for(bob).post(invitation_to(club_of(cy))))
