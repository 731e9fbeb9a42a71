from functools import reduce
from itertools import count
from math import inf
from random import Random

import pytest

from benchmarks.freecell_plain import late_position, plain_verdict
from engine.cards import DECK
from engine.contract import Answer, Budget, Verdict
from engine.freecell import RULES, rules, shuffle
from engine.freecell.solver import SOLVER, grading, hints, lines, prover, search
from engine.freecell.solver.tables import Method, new_search
from engine.freecell.solver.weights import QUICK
from engine.selfplay import follow_hints


def ample():
    return Budget(inf, float)


def numbered(number, cells=4):
    return RULES.start({"number": number, "cells": cells})


def wins(state, line):
    return reduce(RULES.apply, line, state).won()


def test_every_exhaustive_search_agrees_with_a_plain_one_on_late_positions():
    randomness, verdicts = Random(1), []
    for _ in range(100):
        state = late_position(randomness)
        plain, verdict = plain_verdict(state, 150), SOLVER.decide(state, ample())
        assert plain in (Verdict.UNKNOWN, verdict)
        verdicts.append(plain)
        for digs in (False, True):
            found = new_search(state, Method(QUICK, 50_000, digs=digs))
            status = search.run(found, ample())
            assert status == (search.WON if verdict is Verdict.SOLVABLE else search.EXHAUSTED)
            if status == search.WON:
                assert wins(state, lines.line_of(state, search.path_of(found)))
    assert min(map(verdicts.count, (Verdict.SOLVABLE, Verdict.IMPOSSIBLE))) >= 20


@pytest.mark.parametrize(("number", "cells"), [(11982, 4), (1, 2)])
def test_an_impossible_deal_has_no_line_and_no_hint(number, cells):
    state = numbered(number, cells)
    assert SOLVER.solve(state, ample()) == Answer(Verdict.IMPOSSIBLE)
    hint = SOLVER.advise(state, ample())
    assert hint.move is None
    assert "no longer" in str(hint.reason)


def test_lines_are_short_and_play_what_the_site_would_play_by_itself():
    lengths = []
    for number in range(1, 11):
        state = numbered(number)
        line = lines.solve(state, ample(), 100).moves
        for index, move in enumerate(line):
            assert move in (RULES.automatic(state) or RULES.safe_moves(state) or [move])[:1], index
            state = RULES.apply(state, move)
        assert state.won()
        lengths.append(len(line))
    assert sum(lengths) <= 85 * len(lengths)
    assert SOLVER.solve(state, ample()) == Answer(Verdict.SOLVABLE)


def test_a_board_with_very_long_columns_is_solved():
    deck = Random(1).sample(DECK, len(DECK))
    state = RULES.start({"tableau": [deck[:30], deck[30:], *[[]] * 6]})
    assert wins(state, lines.solve(state, ample(), 100).moves)


def test_a_search_ends_with_its_budget_and_says_unknown():
    hard = numbered(982, 2)
    budget = Budget(6, count().__next__)
    assert SOLVER.decide(hard, budget) is Verdict.UNKNOWN
    assert 0 < budget.visits <= 6 * search.SLICE
    cancelled = ample()
    cancelled.cancel()
    assert SOLVER.solve(numbered(1), cancelled) == Answer(Verdict.UNKNOWN)
    assert "in time" in str(SOLVER.advise(numbered(1), cancelled).reason)


def test_a_win_already_found_is_kept_when_there_is_no_time_to_shorten_it():
    answer = SOLVER.solve(numbered(2), Budget(3, count().__next__))
    assert wins(numbered(2), answer.moves)


def test_a_search_takes_no_memory_that_it_is_refused():
    budget = Budget(inf, float, lambda size: size < 1e6)
    assert SOLVER.decide(numbered(11982), budget) is Verdict.UNKNOWN
    method = prover.METHODS[1]
    arrays = new_search(numbered(1), method)[-4:]
    assert method.memory() == sum(array.nbytes for array in arrays)


@pytest.mark.parametrize("cells", [4, 3, 2])
def test_following_hints_wins_in_few_moves(cells):
    played = list(follow_hints(RULES, numbered(3, cells), lambda at: SOLVER.advise(at, ample())))
    assert played[-1][1].won()
    assert len(played) <= 90


@pytest.mark.parametrize("plays_safe_cards", [False, True])
def test_hints_win_even_if_the_beam_goes_round_in_circles(monkeypatch, plays_safe_cards):
    def dawdle(state, budget):
        idle = [
            m for m in RULES.legal(state) if rules.play(state, m).work_left() == state.work_left()
        ]
        return tuple(idle[:1]) or lines.solve(state, budget, 1).moves

    monkeypatch.setattr(hints, "_beam_line", dawdle)
    start = numbered(5)
    state, seen = reduce(RULES.apply, lines.solve(start, ample(), 100).moves[:20], start), set()
    while not state.won():
        assert state not in seen
        seen.add(state)
        state = RULES.apply(state, hints.hinted_line(state, ample())[0])
        state = rules.settled(state) if plays_safe_cards else state


@pytest.mark.parametrize("cells", [4, 3, 2])
def test_deals_have_every_level_and_keep_it(cells):
    randomness = Random(cells)
    states = [RULES.start(shuffle(randomness, cells)) for _ in range(12)]
    levels = list(map(SOLVER.grade, states))
    assert set(levels) == set(RULES.levels)
    assert SOLVER.grade(states[0]) == levels[0]


def test_imperfect_players_play_legally_and_only_some_win():
    state = numbered(5)
    assert {wins(state, grading.natural_line(state, seed)) for seed in range(1, 21)} == {
        True,
        False,
    }
