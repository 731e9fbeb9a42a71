"""Hints, checks, reviews and the solver page, on the solver pool."""

import asyncio
import json
import threading
import time

import pytest

from benchmarks.datasets import deals, rows
from engine.pegs import solver as peg_solver
from engine.pegs.notation import group
from games import limits
from games.models import Advice, Game, Review
from games.ops import housekeeping
from games.solving import Owner
from games.web import streaming
from tests.factories import account, client_for, do_chores, klondike_game, lost_game, peg_game, play
from tests.positions import setup_of
from tests.site.helpers import last_line, occupied, send

LOST_DEAL = setup_of(deals(1)[1])


@pytest.fixture
def player():
    return account()


@pytest.fixture
def client(player):
    return client_for(player)


def review(client, game):
    return last_line(client.post(f"{game.get_absolute_url()}review/run/"))["result"]


def test_a_hint_marks_the_game_and_changes_no_version(player, client, solvers):
    game = peg_game(player)
    hints = [send(client, game, "hint") for _ in range(2)]
    assert hints[0] == hints[1]
    assert (hints[0]["version"], hints[0]["assisted"]) == (0, True)
    assert send(client, game, hints[0]["move"])["assisted"]
    assert send(client, game, "check")["verdict"] == "solvable"
    assert list(Advice.objects.values_list("version", "action")) == [(0, "hint"), (1, "check")]
    assert send(client, game, "hint", version=0)["code"] == "stale"


def test_a_lost_position_says_how_far_to_undo(player, client, solvers):
    game = play(peg_game(player), "44/42", "45/47")
    assert send(client, game, "check").items() >= {"verdict": "impossible", "undos": 2}.items()
    hopeless = send(client, play(klondike_game(player, LOST_DEAL), "draw"), "check")
    assert (hopeless["undos"], hopeless["lost_from_start"]) == (None, True)


def test_a_cold_solver_falls_back_on_the_baseline_or_says_busy(player, client):
    cards, pegs = klondike_game(player), peg_game(player)
    for game, action in ((cards, "check"), (pegs, "hint")):
        assert "warming up" in send(client, game, action)["message"]
    assert not Game.objects.filter(assisted=True).exists()
    baseline = cards.rules.quick_hint(cards.rules.load(cards.snapshot))
    assert send(client, cards, "hint")["move"] == baseline.move


def test_a_full_pool_says_busy_but_moves_and_baseline_hints_go_on(
    player, client, solvers, monkeypatch
):
    monkeypatch.setattr(limits, "SOLVER_WAIT_SECONDS", 0.05)
    game = klondike_game(player)
    with occupied(solvers, "a", "b"):
        assert send(client, game, "check")["code"] == "busy"
        assert send(client, game, "hint")["type"] == "hint"
        assert send(client, game, "draw")["version"] == 1
        assert last_line(client.post("/pegs/solver/run/", {"start": "44 45"}))["code"] == "busy"
        assert solvers.is_idle()
        assert housekeeping.do_a_round()
    assert send(client, game, "check")["type"] == "verdict"


def test_a_player_has_one_solve_at_a_time_and_a_time_allowance(player, client, solvers, settings):
    game = peg_game(player)
    with occupied(solvers, f"player-{player.pk}"):
        assert "still on your last question" in send(client, game, "check")["message"]
    settings.RATE_LIMITS = True
    limits.SOLVER_MILLISECONDS.add(f"player-{player.pk}", limits.SOLVER_MILLISECONDS.most)
    assert "used your solver time" in send(client, game, "check")["message"]
    assert send(client_for(other := account()), peg_game(other), "check")["type"] == "verdict"


async def test_hanging_up_cancels_a_solve(solvers):
    started = threading.Event()

    def search(budget):
        started.set()
        while not budget.spent():
            time.sleep(0.01)
        return "stopped"

    job = solvers.submit(search, kind="pegs", seconds=3600, owner=Owner("someone", "a"))
    waiting = asyncio.create_task(job.result())
    await asyncio.to_thread(started.wait)
    waiting.cancel()
    assert await asyncio.to_thread(job.wait) == "stopped"


@pytest.mark.parametrize(
    ("fields", "verdict", "reason"),
    [
        ({"puzzle": "maltese-cross"}, "solvable", None),
        ({"start": "44", "target": "43 45"}, "impossible", "peg"),
        ({"vacate": "44"}, "impossible", "position class"),
    ],
)
def test_the_solver_page_answers(client, solvers, fields, verdict, reason):
    result = last_line(client.post("/pegs/solver/run/", fields))["result"]
    assert (result["verdict"], len(result["frames"])) == (verdict, len(result["moves"]) + 1)
    assert reason in result["reason"] if reason else len(result["moves"]) == 20


def test_a_search_for_a_shorter_line_reports_each_one_as_it_is_found(client, solvers, monkeypatch):
    seen = threading.Event()

    def shortest(state, budget, known):
        for found in real(state, budget, known):
            yield found
            if found.answer.moves != known:
                assert seen.wait(60)

    real = peg_solver.shortest
    monkeypatch.setattr(peg_solver, "shortest", shortest)
    monkeypatch.setattr(streaming, "PROGRESS_SECONDS", 0.01)
    line = "33/35 35/55 53/33 23/43 44/42 55/53 63/43 42/44"
    response = client.post(
        "/pegs/solver/run/", {"puzzle": "triangle", "moves": line, "shortest": 1}
    )

    async def read():
        messages = []
        async for chunk in response.streaming_content:
            messages.append(json.loads(chunk))
            best = messages[-1].get("progress", {}).get("best")
            if best and len(group(best["moves"])) < 7:
                seen.set()
        return messages[-1]["result"]

    result = asyncio.run(read())
    assert seen.is_set() and (len(group(result["moves"])), result["proved"]) == (4, True)


def test_a_solve_out_of_time_is_undecided(client, solvers, monkeypatch):
    monkeypatch.setattr(limits, "SOLVE_SECONDS", 1e-9)
    hard = next(row for row in rows("peg-hard") if row["id"].startswith("french-lost"))
    fields = {"start": hard["start"], "target": hard["target"] or ""}
    assert last_line(client.post("/pegs/solver/run/", fields))["result"]["verdict"] == "unknown"


def test_a_review_names_the_losing_version_on_the_final_line_and_is_kept(player, client, solvers):
    game = play(peg_game(player), "44/42", "undo", "45/25", "44/42", "resign")
    found = review(client, game)
    assert (found["outcome"], found["winnable"], found["lost"]) == ("lost_by_move", 3, 4)
    assert len(found["line"][-1]["view"]["pegs"]) == 1
    solvers.warm_kinds.clear()
    assert (review(client_for(None), game), Review.objects.count()) == (found, 1)


def test_reviews_and_chores_settle_which_lost_deals_were_winnable(
    player, client, solvers, settings
):
    settings.WORK_AHEAD = False
    hopeless = play(klondike_game(player, LOST_DEAL), "draw", "resign")
    reviewed, _ = lost_game(player), lost_game(player)
    assert review(client, hopeless)["outcome"] == "unwinnable"
    assert review(client, reviewed)["outcome"] == "still_winnable"
    assert player.totals.get().winnable == 1
    do_chores()
    assert player.totals.get().winnable == 2
