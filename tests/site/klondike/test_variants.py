"""Vegas, levels, spare deals and the dailies that are picked ahead."""

from datetime import date, timedelta
from random import Random

import pytest

from engine.klondike import RULES, shuffle
from games import policy
from games.daily import services as dailies
from games.daily.selectors import level_on
from games.deals import spares
from games.history.audit import mismatches
from games.kinds import KINDS
from games.models import Deal, Game, Origin
from games.ops.housekeeping import do_a_round
from tests.factories import account, client_for, lost_game, play, won_game
from tests.site.helpers import body, send, start

DRAW_1 = KINDS["klondike"].by_id["draw1"]


@pytest.fixture
def client():
    return client_for(account("ann"))


@pytest.mark.parametrize(("draw", "draws"), [(1, 24), (3, 26)])
def test_vegas_runs_out_of_passes(client, draw, draws):
    classic = play(start(client, kind="klondike", draw=draw), "draw")
    game = start(client, kind="klondike", draw=draw, scoring="vegas", ends="")
    assert (game.mode, game.score, game.deal.setup["scoring"]) == (f"vegas{draw}", -52, "vegas")
    assert send(client, game, "look")["notes"]["passes_left"] == draw - 1
    game = play(game, *["draw"] * draws)
    assert send(client, game, "draw")["code"] == "illegal"
    assert mismatches(play(game, "resign")) == []
    assert not Game.objects.get(pk=classic.pk).is_finished


def test_vegas_keeps_a_running_total_and_ranks_by_mean_score(client):
    scores = []
    for seed in range(10):
        game = start(client, kind="klondike", scoring="vegas")
        state = RULES.start(setup := shuffle(Random(seed), 1, "vegas"))
        Deal.objects.filter(pk=game.deal_id).update(setup=setup)
        game.steps.update(snapshot=RULES.dump(state))
        Game.objects.filter(pk=game.pk).update(snapshot=RULES.dump(state))
        moves = ["draw", "undo"] if seed == 0 else []
        while seed != 1 and len(moves) < 30 and (move := RULES.quick_hint(state).move):
            moves.append(move)
            state = RULES.apply(state, move)
        scores.append(play(game, *moves, "resign").score)
        board = client.get("/leaderboard/?scoring=vegas").context["standings"]
        assert len(board.rows) == (seed == 9)
    assert scores[0] > -52 == scores[1]
    assert board.own.mean == pytest.approx((-52 + sum(scores[1:])) / 10)
    total = str(sum(scores) - scores[1]).replace("-", "−")
    assert f"Running total</dt> <dd>{total}" in " ".join(body(client.get("/players/ann/")).split())
    assert f"Running total: {total}" in body(client.get(f"{game.get_absolute_url()}result/"))
    stats = client.get("/players/ann/").context["sections"][0].shown
    assert (stats.totals.best_score, sum(n for _, n in stats.score_spread())) == (max(scores), 9)
    best = client.get("/leaderboard/?variant=vegas1&board=score").context["standings"].own
    assert best.entry.game.score == max(scores[1:])
    assert client.get("/leaderboard/").context["standings"].rows == []


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"scoring": "vegas", "deal": "winnable"}, "deal: Vegas, draw 1 has random deals only"),
        ({"scoring": "poker"}, "scoring: Select a valid choice"),
        ({"level": "easy"}, "level: A level goes only with a winnable deal"),
        ({"deal": "winnable", "level": "evil"}, "level: Select a valid choice"),
    ],
)
def test_choices_that_do_not_go_together_are_named(client, fields, cause):
    assert cause in body(client.post("/games/", {"kind": "klondike", **fields}))


def test_chores_keep_each_level_in_stock_and_the_coming_dailies_picked(
    client, solvers, monkeypatch
):
    monkeypatch.setattr(spares, "SPARES_A_LEVEL", 1)
    monkeypatch.setattr(dailies, "DAYS_AHEAD", 2)
    monkeypatch.setattr("games.training.services.positions.AHEAD", 0)
    while do_a_round():
        pass
    solvers.warm_kinds.clear()
    for level in RULES.levels:
        game = start(client, kind="klondike", draw=3, deal="winnable", level=level)
        assert (
            game.origin,
            game.deal.level,
            RULES.solver().grade(RULES.start(game.deal.setup)),
        ) == ("level", level, level)
    assert start(client, kind="klondike", deal="winnable").origin == "winnable"
    for ahead in range(3):
        deal = Deal.objects.get(mode="draw1", day=policy.today() + timedelta(ahead))
        assert RULES.solver().grade(RULES.start(deal.setup)) == level_on(DRAW_1, deal.day)
    today = start(client, kind="klondike", deal="daily").deal
    assert f">{today.get_level_display()}</span>" in body(client.get("/daily/?draw=1"))


def test_the_daily_goes_from_easy_on_monday_to_hard_at_the_weekend():
    week = [level_on(DRAW_1, date(2026, 3, 9) + timedelta(n)) for n in range(7)]
    assert week == ["easy"] * 2 + ["medium"] * 3 + ["hard"] * 2


@pytest.mark.parametrize("origin", [Origin.LEVEL, Origin.STAND_IN])
def test_a_level_or_a_stand_in_counts_in_the_stats_and_on_no_board(origin):
    player = won_game(account(), origin=origin).player
    assert (player.totals.get().won, player.entries.count()) == (1, 0)


def test_with_no_solver_a_winnable_deal_is_a_stand_in_and_the_daily_waits(client):
    game = start(client, kind="klondike", deal="winnable")
    assert game.origin == "stand-in"
    assert "but on no leaderboard" in body(client.get(game.get_absolute_url()))
    response = client.post("/games/", {"kind": "klondike", "deal": "daily"})
    assert (response.status_code, "still being picked" in body(response)) == (429, True)
    assert not Deal.objects.exclude(day=None).exists()


def test_a_start_that_is_refused_or_resumed_uses_up_no_spare(client, solvers):
    play(start(client, kind="klondike"), "draw")
    spare = spares.take(DRAW_1)
    spares.put_back(spare)
    for guard, status in (({"ends": ""}, 409), ({"resume": 1}, 302)):
        fields = {"kind": "klondike", "deal": "winnable", **guard}
        assert client.post("/games/", fields).status_code == status
        assert Deal.objects.get(spare=True) == spare


def test_any_finished_game_shows_its_level(solvers):
    for game in (won_game(player := account()), lost_game(player)):
        level, path = RULES.solver().grade(RULES.start(game.deal.setup)), game.get_absolute_url()
        assert f"Level: {level}" in body(client_for(player).get(f"{path}result/"))
        Deal.objects.update(level="")
        assert f">{level.title()}</span>" in body(client_for(None).get(f"{path}replay/"))
