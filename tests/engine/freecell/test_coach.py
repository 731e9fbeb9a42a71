"""FreeCell's reviews and training positions."""

from functools import reduce
from itertools import accumulate
from random import Random

import pytest

from benchmarks.freecell_review import imperfect_game
from engine.contract import Budget, Verdict
from engine.freecell import RULES, shuffle
from engine.freecell.quick_hint import best_plan
from engine.freecell.reasons import why_it_lost
from engine.freecell.review_words import TIPS
from engine.review.study import study
from engine.review.tries import judge
from engine.review.words import say_better, say_played, say_reason, say_why
from engine.training import trap_of
from tests.freecell_positions import position

ENDLESS = Budget(1, lambda: 0)


def review(start, moves):
    line = list(accumulate(moves, RULES.apply, initial=start))
    return line, study(RULES, line, moves, moves, ENDLESS)


def wins(state, moves):
    return RULES.won(reduce(RULES.apply, moves, state))


def test_a_review_charts_the_distance_and_proves_each_mistake():
    randomness, kinds = Random(5), set()
    for _ in range(2):
        start = RULES.start(shuffle(randomness))
        moves = imperfect_game(start, randomness)
        line, findings = review(start, moves)
        distances = findings["exact"]["distances"]
        assert len(distances) == findings["winnable"] + 1
        assert (distances[-1] == 0) == RULES.won(line[-1])
        for mistake in findings["exact"]["mistakes"]:
            at, better = mistake["at"], mistake["better"][0]
            before, played = line[at - 1], moves[at - 1]
            kinds.add(mistake["reason"]["kind"])
            assert judge(RULES, before, better, mistake, ENDLESS).is_good
            assert not judge(RULES, before, played, mistake, ENDLESS).is_good
            assert str(say_played(RULES, before, played)).startswith(("moved", "sent"))
            assert ", which " in str(say_better(RULES, before, mistake))
            if detour := mistake.get("detour"):
                assert wins(before, detour["line"])
                assert distances[at] + 1 - distances[at - 1] == detour["cost"] >= 2
                assert f"cost {detour['cost']} moves" in str(
                    say_why(RULES, before, played, mistake)
                )
            else:
                assert (at, wins(before, findings["line"])) == (findings["lost"], True)
    assert {"detour", "no_way_out"} <= kinds


def test_the_solvers_own_line_has_no_detour():
    start = RULES.start({"number": 617})
    found = review(start, RULES.solver().solve(start, ENDLESS).moves)[1]["exact"]
    assert (found["mistakes"], found["accuracy"] >= 95) == ([], True)


@pytest.mark.parametrize(
    ("columns", "free", "move", "saving", "words"),
    [
        (["9D 5H", "9H 7H"], "JS", "7H-C", "5H-C", "last cell with the 7 of hearts. Whatever"),
        (["9S 5H", "9C 7H", "6S"], "JS", "5H-C", "7H-C", "needs that space for the 7 of hearts"),
        (["9S 5H", "9C 7H", ""], "JS JC", "5H-3", "7H-3", "spent an empty column on the 5 of h"),
        (["9S 5H", "9C 7H 6C", "8S"], "JS", "5H-C", "7H-3", "too little room to move the 7 of h"),
        (["9S 5H", "9C 4S", "4H 6C"], "JS", "5H-3", "6C-C", "buried the 6 of clubs"),
        (["9S 5H", "9C 5D", "4H 6C"], "JS", "5H-3", "5D-3", "the 5 of diamonds needed it more"),
        (["9S 5H", "9C 4S", "4H 6C"], "JS", "5H-C", "4S-1", "builds on it with the 4 of spades"),
        (["9S 3H", "9C 2S"], "JS", "3H-F", "2S-1", "as a place for the 2 of spades"),
    ],
)
def test_a_reason_is_what_stops_the_winning_line(columns, free, move, saving, words):
    walls = ["8H KC", "8D KD", "2D KH", "7D KS", "TH TD", "AC AS AD 7C 2C"][len(columns) - 2 :]
    state = position(*columns, *walls, free=free, cells=2, rest=8)
    reason = why_it_lost(state, move, [saving])
    assert words in str(say_reason(RULES, state, move, reason))
    assert reason["kind"] in TIPS


def test_a_training_position_is_lost_by_the_natural_move_and_won_by_its_hints():
    trainer = RULES.trainer
    exercise = next(filter(None, (trainer.mine(Random(seed)) for seed in range(50))))
    start = state = RULES.start(exercise.setup)
    natural = RULES.apply(start, best_plan(start)[0])
    assert RULES.solver().decide(natural, ENDLESS) is Verdict.IMPOSSIBLE
    assert trap_of(RULES, start, exercise.solution)["reason"]["kind"] in TIPS
    assert trainer.hint(start, exercise.solution, natural) is None
    assert not trainer.plain_finish(start)
    while not (rest := trainer.plain_finish(state)):
        state = RULES.apply(state, trainer.hint(start, exercise.solution, state).move)
    assert wins(state, rest)
