"""Chores are shared between processes, and one that fails steps aside."""

import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from benchmarks.client import Visitor
from benchmarks.server import COMPILE_SECONDS, wait_until
from engine.text import Text
from games import chores
from games.daily import services as dailies
from games.deals import spares
from games.kinds import winnable_variants
from games.models import GAME_TASKS, Chore, Deal, Game, Task
from games.ops import housekeeping
from games.refusals import Code, RequestError
from games.training.services import positions
from tests.factories import account, do_chores, guest, lost_game
from tests.hosting.support import in_shell, lose_klondike


@pytest.fixture
def lost_games(db, solvers, monkeypatch):
    monkeypatch.setattr(dailies, "DAYS_AHEAD", -1)
    monkeypatch.setattr(positions, "AHEAD", 0)
    player = guest()
    return [lost_game(player) for _ in range(2)]


def test_a_chore_that_raises_lets_the_others_by_and_is_logged_once(lost_games, monkeypatch, caplog):
    monkeypatch.setattr(spares, "SPARES_A_LEVEL", 1)
    shuffled = spares.shuffled
    monkeypatch.setattr(spares, "shuffled", lambda it: 1 / 0 if it.id == "draw1" else shuffled(it))
    do_chores()
    do_chores()
    assert not Game.objects.filter(deal_verdict=Game.VERDICT_PENDING)
    assert Deal.objects.filter(spare=True, mode="draw3")
    assert caplog.text.count("ZeroDivisionError") == 1


def test_stocking_one_variant_holds_up_neither_another_nor_a_review(lost_games, monkeypatch):
    monkeypatch.setattr(chores, "TURN_SECONDS", 0)
    done = []
    for task in (Task.STOCK, Task.REVIEW):
        monkeypatch.setitem(housekeeping.WORK_AHEAD, task, done.append)
    names = sorted(f"{variant.kind} {variant.id}" for variant in winnable_variants())
    game = lost_game(account())
    for _ in names * 2:
        assert housekeeping.do_a_round()
    assert done.pop(1) == game
    assert done == names * 2


def test_a_site_that_lacks_nothing_writes_nothing(lost_games, monkeypatch):
    monkeypatch.setattr(spares, "SPARES_A_LEVEL", 0)
    do_chores()
    with CaptureQueriesContext(connection) as queries:
        assert not housekeeping.do_a_round()
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


@pytest.mark.parametrize("task", [Task.DAILY, Task.STOCK])
def test_a_chore_goes_if_its_deal_was_found_meanwhile(lost_games, monkeypatch, task):
    monkeypatch.setattr(spares, "SPARES_A_LEVEL", 0)
    chores.add([Chore(task=task, name="klondike draw1", due_at=timezone.now())])
    do_chores()
    assert not Chore.objects.filter(task=task).exists()


def test_work_that_is_owed_again_while_it_is_done_stays_owed(db):
    player = guest()
    chores.add([Chore(task=Task.RECOUNT, player=player, due_at=timezone.now())])
    assert chores.take_turn(Task.RECOUNT, lambda pk: chores.begin(Task.RECOUNT, pk))
    assert Chore.objects.get().player == player


@pytest.mark.parametrize("place", [0, 1])
def test_a_deal_that_cannot_be_judged_lets_the_others_by(lost_games, settings, caplog, place):
    settings.WORK_AHEAD = False
    damaged, (sound,) = lost_games.pop(place), lost_games
    Deal.objects.filter(pk=damaged.deal_id).update(setup={})
    do_chores()
    do_chores()
    assert dict(Game.objects.values_list("pk", "deal_verdict")) == {
        damaged.pk: "pending",
        sound.pk: "solvable",
    }
    assert caplog.text.count(f"'judge game {damaged.pk}' failed") == 1


def test_a_chore_comes_back_at_once_after_a_busy_solver_and_later_after_a_crash(lost_games):
    def busy(game):
        raise RequestError(Code.BUSY, Text("The solver is busy. Try again in a moment."))

    def crash(game):
        raise KeyboardInterrupt

    def due(minutes):
        soon = timezone.now() + timedelta(minutes=minutes)
        return Chore.objects.filter(task=Task.JUDGE, due_at__lte=soon).count()

    assert not chores.take_turn(Task.JUDGE, busy)
    assert due(0) == 2
    with pytest.raises(KeyboardInterrupt):
        chores.take_turn(Task.JUDGE, crash)
    assert (due(4), due(5)) == (1, 2)


@pytest.mark.locking
def test_processes_never_take_the_same_chore(transactional_db):
    games, seen = [lost_game(guest()) for _ in range(12)], []
    together = threading.Barrier(3)

    def work():
        together.wait()
        while chores.take_turn(Task.JUDGE, lambda game: seen.append(game.pk)):
            pass
        connection.close()

    with ThreadPoolExecutor(3) as threads:
        for done in [threads.submit(work) for _ in range(3)]:
            done.result()
    assert sorted(seen) == [game.pk for game in games]


@pytest.mark.locking
@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite locks no single row")
def test_a_chore_that_another_is_claiming_holds_nobody_up(transactional_db):
    first, second = (lost_game(guest()) for _ in range(2))
    seen = []

    def work():
        chores.take_turn(Task.JUDGE, seen.append)
        connection.close()

    with ThreadPoolExecutor(1) as thread, transaction.atomic():
        list(second.chores.select_for_update())
        thread.submit(work).result(20)
    assert seen == [first]


def test_a_fresh_site_works_ahead_unless_told_not_to(launch, settings, lost_games):
    server = launch({"KLONDIKE_WORK_AHEAD": "on"})
    visitor = Visitor(server.url)
    wait_until(
        lambda: visitor.post("/games/", kind="klondike", deal="training").status == 200,
        "a training position",
        COMPILE_SECONDS,
    )
    settings.WORK_AHEAD = False
    do_chores()
    assert Deal.objects.count() == len(lost_games)


def test_a_process_of_their_own_does_the_chores_that_a_server_leaves(launch):
    server = launch({"KLONDIKE_CHORES": "off", "KLONDIKE_METRICS_TOKEN": "t0ken"})
    lose_klondike(Visitor(server.url))
    server.wait_for_solvers()
    in_shell(server, "Chore.objects.update(due_at=Game.objects.get().finished_at)")

    def due():
        return [server.metrics()[f'klondike_chores_due{{task="{task}"}}'] for task in GAME_TASKS]

    assert due() == [1, 1, 0, 0]
    with server.spawn("chores", stderr=subprocess.PIPE) as process:
        try:
            wait_until(lambda: due() == [0, 0, 0, 0], "the chores")
        finally:
            process.terminate()
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == 0
