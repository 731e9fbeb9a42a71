import pytest
from django.contrib.admin.models import LogEntry

from games.accounts.services import players
from games.models import Game, Player
from tests.factories import account, client_for, klondike_game, lost_game, peg_game, play, won_game
from tests.site.helpers import body


@pytest.fixture
def staff():
    return client_for(account("moderator", is_staff=True))


def run(client, model, action, *rows):
    data = {"action": action, "_selected_action": [row.pk for row in rows]}
    return body(client.post(f"/admin/games/{model}/", data, follow=True))


def listed(client, url):
    return set(client.get(url).context["cl"].result_list)


def is_on_board(name):
    return name in body(client_for(None).get("/leaderboard/"))


def test_games_can_be_searched_and_filtered(staff):
    ann = account("Ann")
    won, lost, pegs = won_game(ann), lost_game(account(), draw=3), peg_game(ann)
    assisted = play(klondike_game(account()), "draw", "undo")
    expected = {
        "q=aNN": {won, pegs},
        f"q={lost.uuid}": {lost},
        "q=nobody": set(),
        "kind=pegs": {pegs},
        "kind=pegs&mode=latin-cross": {pegs},
        "mode=draw3": {lost},
        "status__exact=won": {won},
        "assisted__exact=1": {assisted},
        "created_at__gte=2999-01-01+00:00:00%2B00:00": set(),
    }
    assert {query: listed(staff, f"/admin/games/game/?{query}") for query in expected} == expected
    page = body(staff.get("/admin/games/game/"))
    assert f"{won.get_absolute_url()}replay/" in page
    assert f"{pegs.get_absolute_url()}watch/" in page


def test_game_data_is_read_only_even_for_a_superuser():
    root, game = client_for(account(is_staff=True, is_superuser=True)), lost_game(account())
    assert root.get(f"/admin/games/game/{game.pk}/change/").status_code == 200
    for page in (f"{game.pk}/change/", f"{game.pk}/delete/", "add/"):
        assert root.post(f"/admin/games/game/{page}", {"post": "yes"}).status_code == 403


def test_strikes_and_bans_can_be_undone_and_are_logged(staff):
    game = won_game(account("winner"))
    for model, action, row, stays in (
        ("game", "strike", game, False),
        ("game", "clear", game, True),
        ("player", "ban", game.player, False),
        ("player", "lift_ban", game.player, True),
    ):
        run(staff, model, action, row)
        assert is_on_board("winner") == stays
    notes = ["Struck from the leaderboards", "Cleared for the leaderboards", "Banned", "Ban lifted"]
    log = LogEntry.objects.filter(user__username="moderator").order_by("id")
    assert [entry.change_message for entry in log] == notes
    assert "Ban lifted" in body(staff.get("/admin/admin/logentry/"))


def test_held_wins_wait_in_a_list(staff, settings):
    settings.RATE_LIMITS = True
    quick, bot = (won_game(account(name), pace=0.01) for name in ("quick-one", "scripted"))
    won_game(account())
    assert listed(staff, "/admin/games/heldwin/") == {quick, bot}
    run(staff, "heldwin", "clear", quick), run(staff, "heldwin", "strike", bot)
    assert (is_on_board("quick-one"), is_on_board("scripted")) == (True, False)
    assert not Game.objects.filter(standing="held").exists()


@pytest.mark.parametrize(
    "query",
    [
        "game/?snapshot__stock__startswith=3S",
        "game/?mode__regex=(",
        "player/?password__startswith=a",
    ],
)
def test_only_the_listed_filters_work(staff, query):
    assert staff.get(f"/admin/games/{query}").status_code == 400


def test_a_date_at_the_edge_of_the_calendar_is_no_server_error(staff):
    query = {"created_at__gte": "0001-01-01 00:00:00+23:00"}
    assert staff.get("/admin/games/game/", query).status_code == 302


def test_staff_cannot_clear_their_own_win_or_erase_the_log(staff, settings):
    settings.RATE_LIMITS = True
    moderator = Player.objects.get(username="moderator")
    own, other = won_game(moderator, pace=0.01), won_game(account(), pace=0.01)
    run(staff, "heldwin", "clear", own, other)
    assert listed(staff, "/admin/games/heldwin/") == {own}
    players.delete_player(player_id=moderator.pk)
    assert LogEntry.objects.get().user.username == "former~staff"


def test_staff_can_neither_ban_nor_appoint_staff(staff):
    root, player = account(is_staff=True, is_superuser=True), account()
    assert "Only another superuser" in run(staff, "player", "ban", root)
    change = f"/admin/games/player/{player.pk}/change/"
    assert staff.post(change, {"is_staff": "on"}).status_code == 403
    client_for(root).post(change, {"is_staff": "on", "is_superuser": "on"})
    assert Player.objects.filter(pk=player.pk, is_staff=True, is_superuser=False).exists()
    assert not Player.objects.filter(is_active=False).exists()
