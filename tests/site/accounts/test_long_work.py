"""Deletions, adoptions and rebuilds go in batches, survive a stop, and let play go on."""

from itertools import count

import pytest
from django.db import connection
from django.db.models import F

from engine.contract import Verdict
from games import chores
from games.accounts.services import players
from games.database import batches
from games.models import Chore, Deal, Game, Player, Standing, Step, Task
from games.ops import housekeeping
from games.stats.services import totals
from tests.factories import account, guest, klondike_game, lost_game, play, won_game


class Killed(BaseException):
    pass


@pytest.fixture
def between_batches(monkeypatch):
    """Makes batches tiny. What it is given is run in the rests between them, one in each."""
    monkeypatch.setattr(batches, "GAMES", 2)
    monkeypatch.setattr(batches, "ROWS", 4)
    events = []

    class Clock:
        monotonic = staticmethod(lambda: 0)

        @staticmethod
        def sleep(seconds):
            assert not connection.in_atomic_block
            if events:
                events.pop(0)()

    monkeypatch.setattr(batches, "time", Clock)
    return events


def kill():
    raise Killed


def resume_stalled():
    tasks = Task.DEPART, Task.RECOUNT
    return any(chores.take_turn(task, housekeeping.WORK[task]) for task in tasks)


def sums(player):
    return [
        sorted(repr(row | {"id": 0}) for row in rows.values())
        for rows in (player.totals, player.days, player.entries)
    ]


def each_stop(between_batches, prepare, work):
    """Kills the work after one batch, then after two, and so on until it gets to its end."""
    for survived in count():
        subject = prepare()
        between_batches[:] = [bool] * survived + [kill]
        try:
            work(subject)
        except Killed:
            yield subject
        else:
            assert survived >= 2
            between_batches.clear()
            return


def with_games(player, lost=3):
    for _ in range(lost):
        lost_game(player)
    klondike_game(player)
    return player


def test_a_deletion_is_final_from_its_first_batch(between_batches, client):
    other = lost_game(account())
    for player in each_stop(
        between_batches,
        lambda: with_games(account("ann")),
        lambda player: players.delete_player(player_id=player.pk),
    ):
        assert not Player.objects.named("ann").exists()
        for game in player.games.all():
            assert client.get(f"{game.get_absolute_url()}replay/").status_code == 404
        housekeeping.finish_players_chores()
        assert [rows.objects.count() for rows in (Player, Game, Deal, Step)] == [1, 1, 1, 3]
    assert Game.objects.get() == other


def test_a_request_leaves_a_long_deletion_to_the_next_chore(between_batches):
    players.delete_player(player_id=with_games(account()).pk, seconds=0)
    assert Game.objects.exists()
    assert (resume_stalled(), Player.objects.exists()) == (True, False)


def test_an_adoption_that_was_cut_short_is_finished_by_a_chore(between_batches):
    for _, heir in each_stop(
        between_batches,
        lambda: (with_games(guest()), account()),
        lambda pair: players.adopt_guest(guest_id=pair[0].pk, player_id=pair[1].pk),
    ):
        assert heir.games.filter(finished_at=None).exists()
        assert not resume_stalled()
        Chore.objects.update(due_at=F("due_at") - chores.STALLED_AFTER)
        assert [resume_stalled() for _ in range(2)] == [True, False]
        assert (heir.games.count(), heir.totals.get().played) == (4, 3)
        assert not Player.objects.filter(is_guest=True).exists()


@pytest.mark.parametrize(("rest", "is_killed"), [(0, False), (1, False), (2, False), (1, True)])
def test_games_that_end_or_are_judged_during_a_rebuild_count_once(between_batches, rest, is_killed):
    player = account()
    lost = [lost_game(player) for _ in range(5)]
    playing = klondike_game(player)
    players.set_hidden(player_id=player.pk, hidden=True)

    def play_on():
        for game in (lost[0], lost[-1], play(playing, "draw", "resign")):
            totals.settle_deal_verdict(game, Verdict.SOLVABLE)
        lost_game(player, draw=3)

    player.totals.update(played=99)
    between_batches[:] = [bool] * rest + [play_on]
    if is_killed:
        between_batches.append(kill)
        with pytest.raises(Killed):
            players.set_hidden(player_id=player.pk, hidden=False)
        housekeeping.finish_players_chores()
    else:
        players.set_hidden(player_id=player.pk, hidden=False)
    assert (between_batches, Chore.objects.filter(game=None).count()) == ([], 0)
    assert sorted(player.totals.values_list("played", "winnable")) == [(1, 0), (6, 3)]
    found = sums(player)
    for rows in (player.totals, player.days, player.entries):
        rows.all().delete()
    totals.rebuild(player.pk)
    assert sums(player) == found


def test_a_rebuild_that_is_overtaken_writes_nothing(between_batches):
    player = account()
    won = won_game(player)
    with_games(player)

    def strike():
        Game.objects.filter(pk=won.pk).update(standing=Standing.STRUCK)
        totals.rebuild(player.pk)

    between_batches.append(strike)
    totals.rebuild(player.pk)
    assert not player.entries.filter(game=won).exists()
