"""The Spider solver's wins and verdicts, and its hints."""

import itertools
from functools import reduce
from math import inf
from random import Random
from statistics import mean

import pytest

from engine.contract import Budget, Verdict
from engine.selfplay import follow_hints
from engine.spider import RULES, seen, shuffle
from engine.spider.deal import deck_of
from engine.spider.solver import SOLVER, hints
from engine.spider.solver.grading import burden
from engine.spider.solver.tidy import tidy
from engine.spider.state import Column, State
from tests.spider_positions import KING_TO_TWO, position, with_unseen_shuffled


def endless():
    return Budget(inf, float)


def polls(count):
    return Budget(count, itertools.count().__next__)


def advise(state):
    return SOLVER.advise(state, endless())


def deal(seed, suits):
    return RULES.start(shuffle(Random(seed), suits))


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_a_win_replays(suits):
    start = deal(1, suits)
    answer = SOLVER.solve(start, endless())
    assert reduce(RULES.apply, answer.moves, start).won()


def test_out_of_time_or_memory_it_says_that_it_cannot_tell():
    assert SOLVER.solve(deal(0, 4), polls(3)).verdict is Verdict.UNKNOWN
    claims = []
    budget = Budget(40, itertools.count().__next__, claims.append)
    assert SOLVER.decide(deal(0, 4), budget) is Verdict.UNKNOWN
    assert claims


def test_an_easy_deal_is_won_however_busy_the_machine():
    assert SOLVER.decide(deal(1, 1), Budget(0, float)) is Verdict.SOLVABLE


def cramped(randomness):
    """Four suits' last runs, mostly face down, with or without a draw to come."""
    cards = deck_of(4)[:52]
    randomness.shuffle(cards)
    stock = tuple(cards.pop() for _ in range(randomness.choice([0, 10])))
    piles = [cards[at::10] for at in range(10)]
    return State(4, tuple(Column(tuple(pile), len(pile) - 1) for pile in piles), stock, "CDHS")


def plain_verdict(start, most=200):
    line, met = [start], {start[1:3]}
    while line and len(met) < most:
        state = line.pop()
        if state.won():
            return Verdict.SOLVABLE
        for move in RULES.legal(state):
            if (after := RULES.apply(state, move))[1:3] not in met:
                met.add(after[1:3])
                line.append(after)
    return Verdict.UNKNOWN if line else Verdict.IMPOSSIBLE


def test_impossible_agrees_with_a_search_of_every_legal_move():
    randomness, verdicts = Random(0), []
    for _ in range(20):
        state = cramped(randomness)
        verdicts.append(plain_verdict(state))
        assert verdicts[-1] is Verdict.UNKNOWN or SOLVER.decide(state, polls(30)) is verdicts[-1]
    assert Verdict.IMPOSSIBLE in verdicts


def test_it_draws_onto_empty_columns_when_under_ten_cards_are_left():
    state = position("KS QS JS", stock="TS 9S 8S 7S 6S 5S 4S 3S 2S AS", finished="S" * 7, suits=1)
    assert reduce(RULES.apply, SOLVER.solve(state, endless()).moves, state).won()
    assert list(follow_hints(RULES, state, advise))[-1][1].won()


def test_tidying_drops_detours():
    state = position(KING_TO_TWO, "AS", finished="S" * 7, suits=1)
    assert tidy(state, ["1:2-3", "2:1-4", "3:2-1", "4:1-5", "5:1-1"], endless()) == ["2:1-1"]


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_hints_rest_on_seen_cards_and_end_without_a_loop(suits):
    randomness, game = Random(suits), list(follow_hints(RULES, deal(3, suits), advise))
    assert game[-1][1].won() or advise(game[-1][1]).move is None
    for (_, state), (move, _) in list(itertools.pairwise(game))[::15]:
        hints._search.cache_clear()
        hint = advise(with_unseen_shuffled(state, randomness)._replace(played=0))
        assert hint == advise(state)
        assert hint.plan[0] == hint.move == move
        reduce(seen.apply, hint.plan, state)


def test_a_search_that_would_lead_back_is_not_followed(monkeypatch):
    state = position("KS | 9H 8S", "KS | 9H", *["KS | AS"] * 8, stock="2S " * 10)
    there = hints.seen_layout_of(state).tobytes()
    search = hints._search

    def dithering(layout, draws, suits, visits):
        if visits != hints.EFFORTS[0]:
            return search(layout, draws, suits, visits)
        return ("1:1-2" if layout == there else "2:1-1",), 1

    monkeypatch.setattr(hints, "_search", dithering)
    assert advise(state).move == "draw"


def test_hints_win_most_two_suit_deals():
    games = (follow_hints(RULES, deal(seed, 2), SOLVER.advise_briefly) for seed in range(100, 108))
    assert sum(list(game)[-1][1].won() for game in games) >= 3


def test_a_deal_keeps_its_level_and_the_quick_hints_get_further_in_easy_ones():
    starts, left = [deal(seed, 2) for seed in range(24)], {level: [] for level in RULES.levels}
    for start in starts:
        *_, (_, end) = follow_hints(RULES, start, RULES.quick_hint)
        left[SOLVER.grade(start)].append(end.face_down())
    assert mean(left["easy"]) + 5 < mean(left["hard"]) and left["medium"]
    assert burden(starts[0]) == burden(starts[0]) != burden(starts[1])
