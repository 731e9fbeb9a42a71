"""A newcomer's first deal, and who is asked before help."""

from datetime import timedelta
from random import Random

import pytest

from engine.klondike import RULES
from engine.klondike.first_deal import first_deal
from engine.selfplay import follow_hints
from games import policy
from games.models import Deal, Game
from games.solving import POOL
from tests.factories import account, client_for, klondike_game, lost_game, play, won_game
from tests.site.helpers import body, start

AS_THE_PAGE_ASKS = {"kind": "klondike", "draw": 1, "resume": 1, "first": 1}


def test_the_solver_grades_first_deals_easy():
    deals = [RULES.start(first_deal(Random(seed))) for seed in range(10)]
    assert {RULES.solver().grade(deal) for deal in deals} == {"easy"}


def test_a_class_gets_deals_of_their_own_with_no_solver_and_no_spare():
    assert not POOL.warm_kinds and not Deal.objects.exists()
    assert 'name="first" value="1"' in body(client_for(None).get("/"))
    games = [start(client_for(None), **AS_THE_PAGE_ASKS) for _ in range(8)]
    assert {(game.origin, game.deal.known_winnable) for game in games} == {("first", True)}
    assert len({str(game.deal.setup) for game in games}) == len(games)


def test_it_counts_in_the_stats_and_on_no_board_and_comes_once():
    client = client_for(player := account())
    game = start(client, **AS_THE_PAGE_ASKS)
    assert start(client, **AS_THE_PAGE_ASKS) == game
    state, moves = RULES.start(game.deal.setup), []
    for move, after in follow_hints(RULES, state, RULES.quick_hint):
        if not RULES.automatic(state):
            moves.append(move)
        state = after
    assert play(game, *moves, pace=1).is_won
    assert (player.totals.get().won, player.entries.count()) == (1, 0)
    assert "on no leaderboard" in body(client.get(f"{game.get_absolute_url()}result/"))
    assert start(client, **AS_THE_PAGE_ASKS).origin == "random"


def test_passing_it_over_uses_it_up_and_a_choice_is_respected(client):
    origins = [start(client, kind="klondike", first=1).origin for _ in range(2)]
    assert origins == ["first", "random"]
    assert start(client_for(None), **AS_THE_PAGE_ASKS | {"draw": 3}).origin == "random"


def late_win(player):
    game = won_game(player, origin="daily", day=policy.today())
    Game.objects.filter(pk=game.pk).update(deadline=game.finished_at - timedelta(1))


@pytest.mark.parametrize(
    ("before", "origin", "is_asked"),
    [
        (lost_game, "random", False),
        (lambda player: won_game(player, origin="first"), "random", False),
        (lambda player: won_game(player, origin="practice"), "random", False),
        (late_win, "random", False),
        (won_game, "random", True),
        (won_game, "level", False),
        (lost_game, "daily", True),
    ],
)
def test_the_table_asks_before_help_only_where_a_rank_matters(before, origin, is_asked):
    before(player := account())
    day = {"day": policy.today()} if origin == "daily" else {}
    game = klondike_game(player, origin=origin, **day)
    page = body(client_for(player).get(game.get_absolute_url()))
    assert ("data-asks-before-help" in page) == is_asked
