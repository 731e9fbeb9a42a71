"""Spider's review on the site, and its hints and winnable deals with no solver at hand."""

from datetime import timedelta

from engine.spider.lessons import SUITS
from games import limits, policy
from games.models import Deal, Game, Origin, Review
from games.play.services.start import start_game
from games.review.services.reviews import review_ahead
from tests.factories import account, client_for, play
from tests.site.helpers import last_line, occupied, send
from tests.spider_positions import FOUR_FIVE_SIX


def low_card_first(player, origin=Origin.RANDOM, **fields):
    deal = Deal.objects.create(kind="spider", mode="spider2", setup=FOUR_FIVE_SIX, **fields)
    return play(start_game(player_id=player.pk, deal=deal, origin=origin), "1:1-2", "resign")


def post(game, action, **fields):
    client = client_for(game.player, headers={"Accept": "application/json"})
    return last_line(client.post(f"{game.get_absolute_url()}review/{action}/", fields))["result"]


def first_columns(picture):
    return [column["cards"] for column in picture["view"]["tableau"][:3]]


def test_a_missed_turn_has_its_line_and_is_tried_move_by_move(solvers):
    game = low_card_first(account())
    assert review_ahead(game) is None
    assert Review.objects.get().accuracy == 0
    found = post(game, "run")
    (moment,) = found["moments"]
    assert (found["pending"], found["charts_progress"], moment["kind"]) == (False, True, "missed")
    assert found["verdict"].endswith("Sure gains that were let go: 1.")
    assert moment["played"]["text"] == "moved the 4 of spades from column 1 to column 2"
    assert first_columns(moment["line"][-1]) == [["KH"], ["9S"], ["6S", "5H", "4S"]]
    tries = ["", "2:1-3", "2:1-3 1:1-3", "1:1-2", "draw", "2:1-3 draw"]
    verdicts = [post(game, "try", at=1, moves=moves)["verdict"] for moves in tries]
    assert verdicts == [None, None, "good", "same", "bad", "bad"]


def test_on_a_sealed_deal_no_line_and_no_try_shows_a_card(solvers):
    game = low_card_first(account(), Origin.DAILY, day=policy.today())
    (moment,) = post(game, "run")["moments"]
    tried = post(game, "try", at=1, moves="2:1-3 1:1-3")
    for picture in (moment["line"][-1], tried):
        assert (first_columns(picture), picture["secrets"]) == ([[], [], ["6S", "5H", "4S"]], None)
    assert first_columns(post(game, "try", at=1, moves="draw")) == [["4S"], ["5H"], ["6S"]]
    Deal.objects.update(day=policy.today() - timedelta(2))
    assert first_columns(post(game, "run")["moments"][0]["line"][-1])[0] == ["KH"]


def test_with_no_solver_yet_a_winnable_deal_of_four_suits_is_a_stand_in(client):
    client.post("/games/", {"kind": "spider", "variant": "spider4", "deal": "winnable"})
    game = Game.objects.get()
    assert (game.origin, game.rules.start(game.deal.setup).suits) == (Origin.STAND_IN, 4)


def test_a_busy_solver_leaves_only_the_quick_hints_that_its_own_cannot_undo(solvers, monkeypatch):
    monkeypatch.setattr(limits, "SOLVER_WAIT_SECONDS", 0.05)
    client = client_for(player := account())

    def hint_at(setup):
        deal = Deal.objects.create(kind="spider", mode="spider2", setup=setup)
        return send(
            client, start_game(player_id=player.pk, deal=deal, origin=Origin.RANDOM), "hint"
        )

    from_one_seven_to_another = SUITS.steps[-1].setup
    with occupied(solvers, "a", "b"):
        assert hint_at(FOUR_FIVE_SIX)["plan"] == ["2:1-3"]
        assert hint_at(from_one_seven_to_another)["code"] == "busy"
    solvers.warm_kinds.clear()
    assert hint_at(from_one_seven_to_another)["move"] == "2:1-1"
