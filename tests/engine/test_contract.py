"""What storage, sockets and reviews rely on, for every game."""

import json
import time
from random import Random

import pytest

from engine import spider
from engine.contract import Budget, Illegal, Unreadable, Verdict
from engine.pegs.puzzles import PUZZLES
from engine.registry import GAMES
from engine.review.loss import find_loss
from tests.positions import easy_deal

SETUPS = {
    "freecell": lambda: {"number": 1},
    "klondike": lambda: easy_deal(3)[0],
    "pegs": lambda: PUZZLES["pyramid"].setup,
    "spider": lambda: spider.shuffle(Random(1), suits=1),
}


@pytest.fixture(params=GAMES)
def rules(request):
    return GAMES[request.param]


@pytest.fixture
def start(rules):
    return rules.start(SETUPS[rules.kind]())


def budget():
    return Budget(120, time.monotonic)


def wander(rules, state, seed):
    randomness, line, moves = Random(seed), [state], []
    while (legal := rules.legal(line[-1])) and len(moves) < 150:
        moves.append(randomness.choice(legal))
        line.append(rules.apply(line[-1], moves[-1]))
    return line, moves


def test_states_are_values_that_survive_json(rules, start):
    for state in wander(rules, start, 1)[0]:
        stored = json.dumps(rules.dump(state))
        assert rules.load(json.loads(stored)) == state
        assert len(stored) < 400
        assert hash(state) == hash(rules.load(json.loads(stored)))
        for told in (rules.view, rules.notes, rules.secrets):
            assert json.loads(json.dumps(told(state))) == told(state)


def test_a_snapshot_of_an_unknown_format_is_refused(rules, start):
    with pytest.raises(Unreadable):
        rules.load(rules.dump(start) | {"format": 99})


def test_legal_moves_are_listed_once_read_back_and_cover_the_clicks(rules, start):
    for state in wander(rules, start, 2)[0]:
        legal = rules.legal(state)
        assert len(set(legal)) == len(legal)
        assert [rules.read_move(f" {move.lower()} ") for move in legal] == legal
        assert set(rules.click(state, legal).values()) <= set(legal)


def test_unreadable_and_illegal_moves_are_told_apart(rules, start):
    with pytest.raises(Unreadable):
        rules.apply(start, "zz/zz")
    for move in set(wander(rules, start, 3)[1]) - set(rules.legal(start)):
        with pytest.raises(Illegal):
            rules.apply(start, move)


def test_a_setup_may_list_moves_to_play_first(rules, start):
    line, moves = wander(rules, start, 4)
    assert rules.start({**SETUPS[rules.kind](), "moves": moves}) == line[-1]


def test_a_solution_wins_and_is_never_called_stuck(rules, start):
    if not rules.has_solver:
        pytest.skip("no solver")
    answer, state = rules.solver().solve(start, budget()), start
    for move in answer.moves:
        assert not rules.stuck(state)
        state = rules.apply(state, move)
    assert (answer.verdict, rules.won(state), rules.legal(state)) == (Verdict.SOLVABLE, True, [])
    assert rules.solver().advise(start, budget()).move in rules.legal(start)


def test_a_review_finds_the_first_lost_position_and_a_line_that_avoids_it(rules, start):
    if not rules.has_solver:
        pytest.skip("no solver")
    if rules.kind == "spider":
        pytest.skip("a lost position can seldom be proved lost")
    decide, lost_games = rules.solver().decide, 0
    for seed in range(12):
        line, moves = wander(rules, start, seed)
        findings = find_loss(rules, line, moves, budget())
        last, state = findings["winnable"], line[findings["winnable"]]
        for move in findings["line"]:
            state = rules.apply(state, move)
        assert rules.won(state)
        if last < len(moves):
            lost_games += 1
            assert findings["lost"] == last + 1
            assert decide(line[last + 1], budget()) == Verdict.IMPOSSIBLE
            hint = rules.solver().advise(line[last], budget())
            assert findings["hint_agreed"] == (hint.move == moves[last])
    assert lost_games
