from collections import Counter
from functools import cache
from random import Random
from statistics import mean

import pytest

from benchmarks.datasets import rows, vegas_deals
from engine.contract import Verdict
from engine.klondike import RULES, quick_hint
from engine.klondike.solver import SOLVER
from engine.klondike.state import State
from engine.review.loss import find_loss
from engine.selfplay import follow_hints
from tests.engine.klondike.solver.positions import (
    along,
    exhaustive_search,
    late_game,
    strong,
    unlimited,
    visits_budget,
)
from tests.positions import position, reshuffled, vegas

both_draws = pytest.mark.parametrize("draw", [1, 3])


def known_wins(draw: int, count: int) -> list[State]:
    wins = [row for row in rows("vegas-wins") if row["draw"] == draw]
    return [RULES.start(row) for row in Random(draw).sample(wins, count)]


@cache
def games(draw: int) -> list[list[State]]:
    starts = map(RULES.start, vegas_deals(draw)[:25])
    return [[state for _, state in follow_hints(RULES, start, strong)] for start in starts]


@both_draws
def test_known_wins_are_found_and_replay_within_the_passes(draw: int) -> None:
    for start in known_wins(draw, 40):
        assert along(start, SOLVER.solve(start, unlimited()).moves)[-1].score == 208


@both_draws
def test_no_position_on_a_winning_line_is_impossible_or_stuck(draw: int) -> None:
    for start in known_wins(draw, 4):
        for state in along(start, SOLVER.solve(start, unlimited()).moves):
            assert SOLVER.decide(state, visits_budget(300_000)) is not Verdict.IMPOSSIBLE
            assert not RULES.stuck(state)


@both_draws
def test_agrees_with_exhaustive_search_late_in_the_game(draw: int) -> None:
    randomness = Random(draw)
    outcomes: Counter[object] = Counter()
    for _ in range(300):
        endless = late_game(randomness, draw, lowest=5, highest=9)
        state = vegas(endless, randomness.randrange(draw))
        if (winnable := exhaustive_search(state, limit=400)) is not None:
            verdict = SOLVER.solve(state, unlimited()).verdict
            assert verdict is (Verdict.SOLVABLE if winnable else Verdict.IMPOSSIBLE), state
            outcomes[winnable] += 1
            outcomes["lost to the limit"] += SOLVER.decide(endless, unlimited()) is not verdict
    assert min(outcomes[True], outcomes[False], outcomes["lost to the limit"]) >= 5


def test_a_review_finds_the_draw_that_lost_the_game() -> None:
    line = along(known_wins(1, 1)[0], moves := ["draw"] * 24)
    findings = find_loss(RULES, line, moves, visits_budget(10**9))
    assert findings["lost"] == findings["winnable"] + 1
    assert along(line[findings["winnable"]], findings["line"])[-1].won()


@both_draws
def test_hints_score_more_than_the_baseline(draw: int) -> None:
    baseline = [
        list(follow_hints(RULES, RULES.start(row), quick_hint.advise))[-1][1].score
        for row in vegas_deals(draw)[:25]
    ]
    assert mean(game[-1].score for game in games(draw)) > mean(baseline) + 3


@both_draws
def test_hints_end_with_no_card_left_to_send_up(draw: int) -> None:
    for *_, end in games(draw):
        assert not [move for move in RULES.legal(end) if move.endswith("-F")]
        assert not any(map(end.foundation_takes, end.reachable()))


@both_draws
def test_a_hint_ignores_the_unseen_cards(draw: int) -> None:
    randomness = Random(draw)
    for game in games(draw)[:8]:
        for state in game[::4]:
            assert strong(reshuffled(state, randomness)) == strong(state)


def test_a_card_comes_back_only_if_it_pays() -> None:
    columns = ("QC KC QS | QH", "8C KS KH KD | TD", "QD TH 9C JC JD 9D | JH TC")
    assert strong(vegas(position(*columns, up=(7, 8, 9, 11)))).move == "JS-1"
    # Here the jack would take the 10 from the waste, and stay buried under it.
    waste = "QS 9D TH 8C 9C TC JC JD QC QD JH TD"
    state = vegas(position("KS QH", "KC", "KD", "KH", waste=waste, up=(7, 8, 9, 11)))
    assert "TD-1" in RULES.legal(RULES.apply(state, "JS-1"))
    assert strong(state).move is None


@both_draws
def test_without_budget_the_baseline_answers(draw: int) -> None:
    state = next(at for game in games(draw) for at in game if strong(at) != quick_hint.advise(at))
    assert SOLVER.advise(state, visits_budget(0)) == quick_hint.advise(state)
