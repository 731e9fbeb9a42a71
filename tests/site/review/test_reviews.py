"""The coach's review on the site: its words, its lessons, its chore and the player's page."""

import re
from random import Random

import pytest

from engine.registry import GAMES
from games import chores, limits, policy
from games.accounts.services import players
from games.models import Chore, Deal, Origin, Position, Review, Task
from games.play.services.start import start_game
from games.review.services.reviews import review_ahead
from tests.factories import (
    account,
    client_for,
    guest,
    klondike_game,
    peg_game,
    play,
    training_position,
)
from tests.positions import BAD_LUCK, BLUNDER, greedy_game, roundabout_win
from tests.site.helpers import body, last_line, start
from tests.site.toy import rules as twins
from tests.site.toy.solver import shortest_win

pytestmark = pytest.mark.usefixtures("patient")


def lost_by(player, recipe, *first, **fields):
    setup, moves = greedy_game(*recipe)
    return play(klondike_game(player, setup, **fields), *first, *moves, "resign")


def review(game, **headers):
    reply = client_for(None, headers=headers).post(f"{game.get_absolute_url()}review/run/")
    return last_line(reply)["result"]


def try_moves(game, at, moves):
    fields = {"at": at, "moves": moves}
    client = client_for(None, headers={"Accept": "application/json"})
    return last_line(client.post(f"{game.get_absolute_url()}review/try/", fields))


def test_a_blunder_is_told_by_its_version_and_judged_in_a_lesson(solvers):
    game = lost_by(guest(), BLUNDER, "draw", "undo")
    found = review(game)
    (blunder,) = (moment for moment in found["moments"] if "better" in moment)
    assert found["verdict"].startswith(
        "Lost by a mistake. It was lost at move 14, which moved the jack"
    )
    assert (blunder["kind"], blunder["at"], blunder["shown_at"]) == ("blunder", 12, 13)
    assert [version for version, _ in found["chances"]] == list(range(3, 15))
    assert "valet de pique" in str(review(game, **{"Accept-Language": "fr"})["moments"])

    played, better = blunder["played"]["moves"][0], blunder["better"]["moves"][0]
    first = try_moves(game, 12, "")["result"]
    assert (first["verdict"], first["secrets"], better in first["legal"]) == (None, None, True)
    assert try_moves(game, 12, played)["result"]["verdict"] == "same"
    assert try_moves(game, 12, better)["result"]["verdict"] == "good"
    drawn = try_moves(game, 12, "draw")["result"]
    assert (drawn["verdict"], drawn["chance"] > blunder["played"]["chance"]) == ("waits", True)
    assert try_moves(game, 12, "KS-F")["code"] == "illegal"
    assert "first real choice" in try_moves(game, 12, f"{better} draw")["error"]
    assert "no mistake" in try_moves(game, 11, "")["error"]


def test_bad_luck_is_called_so_and_names_the_hidden_card(solvers):
    found = review(lost_by(guest(), BAD_LUCK))
    (moment,) = (moment for moment in found["moments"] if moment["kind"] == "unlucky")
    assert found["verdict"].startswith("Lost to bad luck.")
    assert (moment["piece"], "better" in moment) == ("6D", False)


def test_a_peg_review_counts_a_chain_as_one_move_and_judges_jumps(solvers):
    game = play(peg_game(guest()), "45/25", "43/45", "45/47", "resign")
    found = review(game)
    (moment,) = found["moments"]
    assert (moment["version"], moment["number"], found["accuracy"]) == (3, 2, 20)
    assert "at move 2, which jumped from 45 to 47" in found["verdict"]
    assert "can no longer be reached" in moment["reason"]
    jumps = try_moves(game, 3, "")["result"]["legal"]
    verdicts = {try_moves(game, 3, jump)["result"]["verdict"] for jump in jumps}
    assert verdicts == {"same", "good", "bad"}


def test_a_long_way_to_a_peg_win_is_a_detour_whose_lesson_wants_the_short_one(solvers):
    game = play(peg_game(guest(), "pyramid"), *roundabout_win("pyramid"))
    found = review(game)
    detour = found["moments"][0]
    assert (found["verdict"], detour["kind"]) == ("Won, though there was a shorter way.", "detour")
    assert 50 <= found["accuracy"] < 100
    shorter = detour["line"][-1]
    assert len(shorter["view"]["pegs"]) == 1
    assert (
        f"has {game.moves} moves. The better move wins with {shorter['number']} in all."
        in detour["reason"]
    )
    jumps = try_moves(game, detour["at"], "")["result"]["legal"]
    verdicts = {jump: try_moves(game, detour["at"], jump)["result"]["verdict"] for jump in jumps}
    assert verdicts[detour["better"]["moves"][0]] == "good"
    assert verdicts[detour["played"]["moves"][0]] == "same"


def test_a_review_that_ran_out_of_time_for_its_detours_goes_on_when_opened(solvers, monkeypatch):
    game = play(peg_game(account(), "pyramid"), *roundabout_win("pyramid"))
    monkeypatch.setattr("engine.review.exact.SEARCH_SHARE", 0)
    review_all()
    monkeypatch.undo()
    page = client_for(None).get(f"{game.get_absolute_url()}review/").context["review"]
    assert (page["pending"], page["moments"]) == (True, [])
    found = review(game)
    assert (found["pending"], found["moments"][0]["kind"]) == (False, "detour")


def test_a_long_game_has_only_its_first_moves_weighed(solvers, monkeypatch):
    monkeypatch.setattr(limits, "MOVES_COACHED", 4)
    found = review(lost_by(guest(), BLUNDER))
    assert (len(found["chances"]), found["pending"], found["lost"]) == (4, False, 12)
    assert "bad luck" not in found["verdict"]
    assert "Only the first 4 moves" in found["verdict"]


def review_all():
    while chores.take_turn(Task.REVIEW, review_ahead):
        pass


@pytest.fixture
def unhurried(monkeypatch):
    monkeypatch.setattr("games.review.services.reviews.CHORE_SECONDS", 600)
    monkeypatch.setattr("games.review.selectors.accuracy.FEWEST_CHOICES", 1)


def test_accounts_are_reviewed_in_the_background_but_not_while_sealed(solvers, unhurried):
    ann = account("ann")
    game = lost_by(ann, BLUNDER)
    lost_by(guest(), BAD_LUCK)
    daily = lost_by(ann, BAD_LUCK, origin=Origin.DAILY, day=policy.today())
    review_all()
    assert Review.objects.get().game == game
    assert Chore.objects.get(task=Task.REVIEW).game == daily, "It waits for the day to end"
    own = client_for(ann)
    last_line(own.post(f"{daily.get_absolute_url()}review/run/"))
    page = body(client_for(None).get("/players/ann/?variant=draw3"))
    assert "Accuracy over time" in page
    assert "Leaving a pile buried" in page
    Position.objects.filter(pk=training_position().pk).update(theme="left_buried")
    training_position("of-another-theme")
    for path in ("/training/", "/players/ann/?variant=draw3"):
        form = body(own.get(path)).split("Practise your commonest")[0].rpartition("<form")[2]
        fields = dict(re.findall(r'name="(kind|deal|variant|theme)" value="(\w+)"', form))
        assert fields == {"kind": "klondike", "deal": "training", "theme": "left_buried"}
    assert start(own, **fields).attempt.position.code == "trap"
    assert "Accuracy over time" in body(own.get("/players/ann/?variant=draw1"))
    assert "Accuracy over time" not in body(client_for(None).get("/players/ann/?variant=draw1"))


def test_a_guests_games_are_reviewed_once_they_sign_in(solvers, unhurried):
    game = play(klondike_game(visitor := guest()), "draw", "resign")
    review_all()
    assert not Review.objects.exists()
    players.adopt_guest(guest_id=visitor.pk, player_id=account().pk)
    review_all()
    assert Review.objects.get().game == game


def test_peg_games_of_any_puzzle_share_a_chart(solvers, unhurried):
    ann = account("ann")
    play(peg_game(ann), "45/25", "43/45", "45/47", "resign")
    play(peg_game(ann, "pyramid"), *roundabout_win("pyramid"))
    review_all()
    page = client_for(None).get("/players/ann/")
    assert len(page.context["accuracy"].games) == 2
    assert "Accuracy over time" in body(page)


def test_a_sealed_game_with_nothing_hidden_shows_its_marks_and_no_line(solvers, unhurried, toy):
    ann, shuffles = account("ann"), (twins.shuffle(Random(seed), 4) for seed in range(99))
    setup = next(each for each in shuffles if shortest_win(twins.set_up(each)))
    deal = Deal.objects.create(kind="twins", mode="twins4", setup=setup, day=policy.today())
    game = start_game(player_id=ann.pk, deal=deal, origin=Origin.DAILY)
    game = play(game, *shortest_win(twins.set_up(setup)))
    own, path = client_for(ann), game.get_absolute_url()
    found = last_line(own.post(f"{path}review/run/"))["result"]
    assert (found["accuracy"], found["line"], found["pending"]) == (100, [], False)
    assert "Accuracy over time" in body(own.get("/players/ann/?variant=twins4"))
    assert "Accuracy over time" not in body(client_for(None).get("/players/ann/?variant=twins4"))


def test_a_lost_freecell_daily_is_reviewed_at_once_with_no_winning_line(solvers):
    rules, ann = GAMES["freecell"], account("ann")
    setup = next(filter(None, (rules.trainer.mine(Random(seed)) for seed in range(50)))).setup
    natural = rules.quick_hint(rules.start(setup)).move
    moves, mode = [*setup.pop("moves"), natural], f"freecell{setup['cells']}"
    deal = Deal.objects.create(kind="freecell", mode=mode, setup=setup, day=policy.today())
    game = play(start_game(player_id=ann.pk, deal=deal, origin=Origin.DAILY), *moves, "resign")
    found = last_line(client_for(ann).post(f"{game.get_absolute_url()}review/run/"))["result"]
    assert (found["outcome"], found["line"], found["accuracy"] < 50) == ("lost_by_move", [], True)
    shown = {(len(each["better"]["moves"]), "line" in each) for each in found["moments"]}
    assert shown == {(1, False)}
