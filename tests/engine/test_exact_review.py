"""The review of a game with nothing hidden, checked against the test game's shortest wins."""

from dataclasses import replace
from itertools import accumulate
from random import Random

import pytest

from engine.contract import Answer, Budget, Verdict
from engine.review.study import study
from engine.review.tries import judge
from tests.site.toy.game import RULES
from tests.site.toy.rules import shuffle
from tests.site.toy.solver import SOLVER, shortest_win

ENDLESS = Budget(1, lambda: 0)


def positions(start, moves):
    return list(accumulate(moves, RULES.apply, initial=start))


def marks(start, moves, rules=RULES):
    return study(rules, positions(start, moves), moves, moves, ENDLESS)["exact"]


def careless_games(columns, slips):
    """Each makes some moves at random, and then wins as fast as it still can."""
    for seed in range(25):
        randomness, moves = Random(seed), []
        state = start = RULES.start(shuffle(randomness, columns))
        while len(moves) < slips and shortest_win(state):
            moves.append(randomness.choice(RULES.legal(state)))
            state = RULES.apply(state, moves[-1])
        if moves:
            yield start, [*moves, *(shortest_win(state) or ())]


def test_a_shortest_win_has_no_mistake_and_full_accuracy():
    start, _ = next(careless_games(4, 1))
    found = marks(start, shortest_win(start))
    assert (found["mistakes"], found["accuracy"], found["is_whole"]) == ([], 100, True)


def test_the_detours_are_the_moves_that_cost_most_and_a_try_must_be_as_short():
    detours = 0
    for start, moves in careless_games(4, 9):
        line = positions(start, moves)
        if not RULES.won(line[-1]):
            continue
        left = [len(shortest_win(state)) for state in line]
        costs = {at: left[at] + 1 - left[at - 1] for at in range(1, len(line))}
        found = marks(start, moves)
        dearest = sorted(filter(None, costs.values()), reverse=True)[:3]
        assert sorted((costs[it["at"]] for it in found["mistakes"]), reverse=True) == dearest
        assert 50 <= found["accuracy"] <= 100
        assert (found["accuracy"] < 100) == bool(dearest)
        for mistake in found["mistakes"]:
            before, detour = line[mistake["at"] - 1], mistake["detour"]
            assert RULES.won(positions(before, detour["line"])[-1])
            assert detour["shorter"] == mistake["at"] - 1 + len(detour["line"]) < len(moves)
            for move in RULES.legal(before):
                rest = shortest_win(RULES.apply(before, move))
                is_short = rest is not None and len(rest) < len(detour["line"])
                assert judge(RULES, before, move, mistake, ENDLESS).is_good == is_short
            detours += 1
    assert detours > 10


def test_the_losing_move_comes_with_a_saving_one():
    losses = 0
    for start, moves in careless_games(3, 12):
        line = positions(start, moves)
        if not RULES.won(line[-1]):
            found = marks(start, moves)
            (mistake,) = found["mistakes"]
            assert mistake["at"] == len(moves)
            assert shortest_win(RULES.apply(line[-2], mistake["better"][0])) is not None
            assert 0 <= found["accuracy"] < 50
            losses += 1
    assert losses >= 3


@pytest.mark.parametrize("columns", [3, 4])
def test_moves_that_are_played_for_the_player_never_raise_the_accuracy(columns):
    def going_up(state, before=None):
        return [move for move in RULES.legal(state) if move.endswith("F")]

    helped, lowered = replace(RULES, safe_moves=going_up), 0
    for start, moves in careless_games(columns, 6):
        if RULES.won(positions(start, moves)[-1]):
            found = marks(start, moves, helped)
            real = [
                move
                for state, move in zip(positions(start, moves), moves, strict=False)
                if len(RULES.legal(state)) > 1 and not move.endswith("F")
            ]
            assert found["choices"] == len(real)
            lowered += found["accuracy"] < marks(start, moves)["accuracy"]
    assert lowered


def test_a_line_that_does_not_replay_to_a_win_accuses_nobody():
    def boast(state, budget):
        return Answer(Verdict.SOLVABLE, shortest_win(state)[:-1])

    start, moves = next(game for game in careless_games(4, 9) if RULES.won(positions(*game)[-1]))
    found = marks(start, moves, replace(RULES, solver=lambda: replace(SOLVER, solve=boast)))
    assert (found["mistakes"], found["accuracy"]) == ([], 100)
