"""One player's writes at the same moment. SQLite takes them in turn; on PostgreSQL they overlap."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection, transaction

from benchmarks.server import wait_until
from games.history.audit import mismatches
from games.models import Game, Player, Step
from tests.factories import PASSWORD, account, klondike_game, play
from tests.hosting.support import signed_in
from tests.positions import easy_deal

pytestmark = pytest.mark.locking


@pytest.fixture
def player(server):
    return account(password=PASSWORD)


@pytest.fixture
def visitor(server, player):
    return signed_in(server, player.username)


def waiting_for_locks():
    with connection.cursor() as cursor:
        # A transaction would otherwise keep its first sight of the activity.
        cursor.execute("SELECT pg_stat_clear_snapshot()")
        cursor.execute(
            "SELECT count(*) FROM pg_stat_activity"
            " WHERE datname = current_database() AND wait_event_type = 'Lock'"
        )
        return cursor.fetchone()[0]


def at_once(player, *calls):
    """Holds the player's row until every call is waiting for a lock, then returns each result."""
    with ThreadPoolExecutor(len(calls)) as threads, transaction.atomic():
        Player.objects.select_for_update().get(pk=player.pk)
        running = [threads.submit(call) for call in calls]
        if connection.vendor == "postgresql":
            wait_until(lambda: waiting_for_locks() >= len(calls), "the calls to meet", 20)
    return [call.result() for call in running]


def one_move_from_a_win(player):
    setup, moves = easy_deal()
    return play(klondike_game(player, setup), *moves[:-1]), moves[-1]


def test_two_sockets_racing_to_finish_count_the_game_once(player, visitor):
    game, last = one_move_from_a_win(player)
    path = game.get_absolute_url()
    with visitor.sit(path) as first, visitor.sit(path) as second:
        replies = at_once(player, partial(first.act, last), partial(second.act, last))
    assert sorted(reply.get("code", "ok") for reply in replies) == ["finished", "ok"]
    assert (player.totals.get().played, player.totals.get().won) == (1, 1)
    assert Step.objects.count() == Game.objects.get().version + 1


def test_a_winning_move_racing_a_new_game_ends_the_old_one_once(player, visitor):
    game, last = one_move_from_a_win(player)
    with visitor.sit(game.get_absolute_url()) as table:
        reply, _ = at_once(player, partial(table.act, last), visitor.start_game)
    game.refresh_from_db()
    assert (game.status, reply.get("code")) in (("won", None), ("lost", "finished"))
    assert (player.totals.get().played, player.totals.get().won) == (1, game.status == "won")
    assert mismatches(game) == []


def test_games_started_together_leave_one_in_play(player, visitor):
    play(klondike_game(player), "draw")
    at_once(player, *[visitor.start_game] * 3)
    assert player.games.filter(status="playing").count() == 1
    assert player.totals.get().played == 1


def test_the_daily_deal_started_twice_at_once_is_one_attempt(server, player, visitor):
    server.wait_for_solvers()
    daily = partial(visitor.start_game, kind="klondike", deal="daily", draw=1)
    at_once(player, daily, daily)
    assert player.games.filter(origin="daily").count() == 1
