"""What the admin of a club does: finding games, helping players, and setting up the site."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.utils import timezone

from games.accounts.services import players
from games.models import Game, Player, SettingChange
from klondike_site import environment
from tests.factories import PASSWORD, account, client_for, guest, klondike_game, play, won_game
from tests.site.helpers import body, send


@pytest.fixture
def staff():
    return client_for(account("moderator", is_staff=True))


def page_of(player, tool):
    return f"/admin/games/player/{player.pk}/{tool}/"


def log():
    return list(LogEntry.objects.order_by("id").values_list("object_repr", "change_message"))


def test_a_game_is_found_by_its_short_id_or_any_of_its_addresses(staff):
    game, other = klondike_game(account()), klondike_game(account("deadbeef"))
    short, table = str(game.uuid)[:8], game.get_absolute_url()
    terms = [short, short.upper(), str(game), game.uuid.hex, table, table.rstrip("/")]
    terms += [f" https://cards.example{table}replay/?move=3 "]
    expected = {term: [game] for term in terms} | {"deadbeef": [other], "f" * 40: [], "/games/": []}
    found = {
        term: list(staff.get("/admin/games/game/", {"q": term}).context["cl"].result_list)
        for term in expected
    }
    assert found == expected


def test_a_renamed_player_keeps_everything(staff):
    own = client_for(player := won_game(account("rude-name")).player)
    for unfit in ("MODERATOR", "bot-1", "a b", "", "rude-name"):
        assert staff.post(page_of(player, "rename"), {"username": unfit}).context["form"].errors
    staff.post(page_of(player, "rename"), {"username": "polite"})
    board = body(client_for(None).get("/leaderboard/"))
    assert ("polite" in board, "rude-name" in board) == (True, False)
    assert own.get("/players/me/").url == "/players/polite/"
    assert log() == [("polite", "Renamed: rude-name → polite")]


@pytest.mark.parametrize("by_staff", [True, False])
def test_a_deleted_player_leaves_no_name_in_the_log(staff, by_staff):
    player = won_game(account("first-name", password=PASSWORD)).player
    staff.post(page_of(player, "rename"), {"username": "second-name"})
    staff.post(page_of(player, "reset"))
    if by_staff:
        assert "Games to delete: 1" in body(staff.get(page_of(player, "delete")))
        staff.post(page_of(player, "delete"))
    else:
        client_for(player).post("/accounts/delete/", {"password": PASSWORD})
    assert (Player.objects.count(), Game.objects.count()) == (1, 0)
    acts = ["Renamed", "Given a reset link", *["Deleted"] * by_staff]
    assert log() == [(f"deleted~{player.pk}", act) for act in acts]


def reset_link(staff, player):
    page = body(staff.post(page_of(player, "reset")))
    return re.search(r"http://testserver(/accounts/password/[^<]+)<", page)[1]


def test_a_reset_link_needs_no_email_and_works_once(staff, client):
    player = account("ann")
    assert "/accounts/password/" not in body(staff.get(page_of(player, "reset")))
    link = reset_link(staff, player)
    client.post(client.get(link).url, {"password1": PASSWORD, "password2": PASSWORD})
    assert Player.objects.get(pk=player.pk).check_password(PASSWORD)
    assert "no longer works" in body(client.get(link))
    assert log() == [("ann", "Given a reset link")]


def test_a_reset_link_dies_when_its_player_becomes_staff(staff, client):
    link = reset_link(staff, player := account())
    root = client_for(account(is_staff=True, is_superuser=True))
    root.post(page_of(player, "change"), {"is_staff": "on"})
    assert "no longer works" in body(client.get(link))


def test_who_may_use_each_tool_on_whom():
    root, helper = account(is_staff=True, is_superuser=True), account(is_staff=True)
    player, visitor, former = account(), guest(), account(is_staff=True)
    client_for(former).post(page_of(player, "reset"))
    players.delete_player(player_id=former.pk)
    stand_in, tools = Player.objects.get(username="former~staff"), ["rename", "reset", "delete"]
    for actor, subject, allowed in (
        (helper, player, tools),
        (helper, visitor, ["delete"]),
        (helper, helper, []),
        (helper, root, []),
        (helper, account(is_staff=True), []),
        (root, helper, tools),
        (root, root, ["rename"]),
        (root, stand_in, []),
        (player, account(), []),
    ):
        client = client_for(actor)
        offered = body(client.get(page_of(subject, "change")))
        assert [tool for tool in tools if page_of(subject, tool) in offered] == allowed
        for tool in tools:
            if tool in allowed:
                assert client.get(page_of(subject, tool)).status_code == 200
            else:
                client.post(page_of(subject, tool), {"username": "changed", "post": "yes"})
        assert Player.objects.get(pk=subject.pk).username == subject.username
    assert len(log()) == 1


def test_the_first_page_counts_the_last_30_days(staff, settings):
    settings.RATE_LIMITS = True
    assert "Nothing needs attention" in body(staff.get("/admin/"))
    ann, bob, now = account(), guest(), timezone.now()
    for player, days_ago in ((ann, 30), (ann, 29), (ann, 0), (ann, 0), (bob, 0)):
        then = now - timedelta(days_ago)
        play(klondike_game(player, now=then), "draw", "resign", start=then)
    klondike_game(account())
    shown = staff.get("/admin/").context
    assert [day[1:] for day in shown["days"]] == [(1, 1), *[(0, 0)] * 28, (2, 3)]
    assert (shown["month"][1:], shown["new_accounts"]) == ((2, 4), 3)
    won_game(ann, pace=0.01)
    assert "1 held or reported game waits" in body(staff.get("/admin/"))


def test_the_sites_name_and_contact_are_shown_as_text(staff, settings):
    settings.SITE_NAME, settings.CONTACT = "Whist <b> Co", "<i>Desk</i> desk@example.com"
    for page in ("/", "/about/", "/admin/", "/nowhere/"):
        text = body(staff.get(page))
        assert "Whist &lt;b&gt; Co" in re.search(r"<title>.*?</title>", text, re.DOTALL)[0]
        assert "Whist <b>" not in text and "<i>Desk" not in text
    assert 'href="mailto:desk@example.com"' in body(client_for(None).get("/accounts/login/"))
    assert staff.get("/manifest.webmanifest").json()["name"] == "Whist <b> Co"


def test_a_new_time_zone_is_logged_and_moves_games_to_their_new_day(staff, settings):
    late = datetime(2026, 3, 12, 23, 30, tzinfo=UTC)
    player = play(klondike_game(account(), now=late), "draw", "resign", start=late).player
    assert player.days.get().day.day == 12
    settings.TIME_ZONE = "Europe/Paris"
    for _ in range(2):
        call_command("migrate", verbosity=0)
    assert player.days.get().day.day == 13
    assert [str(row) for row in SettingChange.objects.all()] == ["KLONDIKE_TIME_ZONE=Europe/Paris"]
    assert "2026-03-13 00:30" in body(staff.get("/admin/games/game/"))
    assert "Europe/Paris" in body(staff.get("/admin/games/settingchange/"))


@pytest.mark.parametrize("value", ["Mars/Olympus", "Europe", "../etc", "a\nb", "x" * 61])
def test_a_bad_zone_or_name_stops_the_start_and_is_named(monkeypatch, value):
    monkeypatch.setenv("SETTING", value)
    with pytest.raises(ImproperlyConfigured, match="SETTING must name a time zone"):
        environment.time_zone("SETTING")
    if value[0] in "ax":
        with pytest.raises(ImproperlyConfigured, match="SETTING must be one line"):
            environment.line("SETTING", "", longest=60)


@pytest.mark.parametrize("make", [account, guest])
def test_a_banned_players_table_says_so(staff, make):
    client = client_for(player := make())
    game = klondike_game(player)
    staff.post("/admin/games/player/", {"action": "ban", "_selected_action": player.pk})
    assert "banned" in send(client, game, "look")["message"]
    assert all("banned" in body(client.get(page)) for page in ("/", game.get_absolute_url()))
    assert "banned" not in send(client_for(None), game, "look")["message"]
