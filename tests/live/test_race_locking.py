"""Races beside other writes. SQLite takes them in turn; on PostgreSQL they overlap."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection, connections, transaction

from benchmarks.server import wait_until
from games import chores
from games.accounts.services import departures, players
from games.models import Game, Player, Race, Task
from games.races.services import ending, rooms
from games.refusals import RequestError
from tests.factories import account, guest
from tests.live.test_locking import waiting_for_locks
from tests.racing import let_pass, places, room, running, search, stock_easy_deals

pytestmark = pytest.mark.locking


@pytest.fixture(autouse=True)
def _easy_deals(transactional_db):
    stock_easy_deals()


def in_a_queue(player, *calls):
    """Holds the player's row while each call in turn comes to wait for a lock.

    Returns each call's result, or its refusal.
    """

    def run(call):
        try:
            return call()
        except RequestError as refusal:
            return refusal
        finally:
            connections.close_all()

    if connection.vendor != "postgresql":
        with ThreadPoolExecutor(1) as thread:
            return list(thread.map(run, calls))
    started = []
    with ThreadPoolExecutor(len(calls)) as threads, transaction.atomic():
        Player.objects.select_for_update().get(pk=player.pk)
        for call in calls:
            started.append(threads.submit(run, call))
            wait_until(lambda: waiting_for_locks() >= len(started), "the call to wait", 20)
    return [call.result() for call in started]


def sign_in(visitor, heir):
    chores.begin(Task.DEPART, visitor.pk, heir=heir)
    return partial(departures.carry_out, visitor.pk)


def start(race, player):
    return partial(rooms.start, race_id=race.pk, player=player, owner=None)


def test_a_sign_in_meets_the_start_of_a_race_that_has_both_its_players():
    race = room(ann := account(), visitor := guest())
    in_a_queue(ann, start(race, ann), sign_in(visitor, ann))
    assert Race.objects.get().starts_at
    assert [game.player for game in Game.objects.all()] == [ann, ann]


def test_a_sign_in_meets_the_end_of_a_race():
    race = let_pass(running(ann := account(), visitor := guest()), 600)
    in_a_queue(ann, partial(ending.catch_up, race.pk), sign_in(visitor, ann))
    assert places(race) == [1, 1]
    assert ann.games.filter(status="lost").count() == 2


def test_two_searches_at_once_give_one_room():
    ann = account()
    first, second = in_a_queue(ann, *[partial(search, ann)] * 2)
    assert first == second == Race.objects.get()


def test_two_searches_at_once_give_one_race_when_someone_waits():
    waiting, ann = search(account()), account()
    assert in_a_queue(ann, *[partial(search, ann)] * 2) == [waiting] * 2
    assert Race.objects.get().rated


def test_deleting_an_account_in_a_room_starts_no_race_of_one():
    race = room(ann := account(), bob := account())
    _, refusal = in_a_queue(bob, partial(players.delete_player, player_id=bob.pk), start(race, ann))
    assert "needs two" in str(refusal)
    assert Race.objects.get().starts_at is None


def test_deleting_an_account_that_searches_starts_no_race_of_one():
    search(bob := account())
    delete = partial(players.delete_player, player_id=bob.pk)
    _, race = in_a_queue(bob, delete, partial(search, account()))
    assert race.starts_at is None
    assert not Game.objects.exists()
