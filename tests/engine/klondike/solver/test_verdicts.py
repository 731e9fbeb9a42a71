from collections import Counter
from random import Random

import pytest

from benchmarks.datasets import deals
from engine.contract import Verdict
from engine.klondike import RULES, shuffle
from engine.klondike.solver import SOLVER
from engine.klondike.solver.expand import expand
from engine.klondike.solver.model import encode
from engine.klondike.solver.prover import prove
from engine.klondike.state import State
from tests.engine.klondike.solver.positions import (
    after_random_play,
    along,
    deal,
    exhaustive_search,
    late_game,
    unlimited,
    visits_budget,
)
from tests.positions import vegas

VISITS = 300_000
both_draws = pytest.mark.parametrize("draw", [1, 3])


def checked_verdict(state: State) -> Verdict:
    answer = SOLVER.solve(state, visits_budget(VISITS))
    if answer.verdict is Verdict.SOLVABLE:
        assert along(state, answer.moves)[-1].won()
    else:
        assert answer.moves == ()
    assert SOLVER.decide(state, visits_budget(VISITS)) is answer.verdict
    return answer.verdict


@both_draws
def test_no_verdict_contradicts_the_data(draw: int) -> None:
    verdicts: Counter[Verdict] = Counter()
    for row in deals(draw)[:200]:
        verdict = checked_verdict(RULES.start(row))
        verdicts[verdict] += 1
        if verdict is not Verdict.UNKNOWN and row["winnable"] is not None:
            assert (verdict is Verdict.SOLVABLE) == row["winnable"], row["id"]
    assert verdicts[Verdict.UNKNOWN] <= 10
    assert verdicts[Verdict.IMPOSSIBLE] >= 10


@both_draws
def test_the_win_behind_each_bare_verdict_replays_through_the_rules(draw: int) -> None:
    wins = 0
    for state in map(RULES.start, deals(draw)):
        verdict, plan = prove(*encode(state), visits_budget(10_000))
        if verdict is Verdict.SOLVABLE:
            assert along(state, expand(state, plan.tolist()))[-1].won()
            wins += 1
    assert wins > 750


@pytest.mark.parametrize(
    "identifier",
    [
        pytest.param("d3-0080", id="a safe card must stay in the stock"),
        pytest.param("d3-0399", id="the length of the waste matters"),
        pytest.param("d1-0127", id="a card must come back from a foundation"),
    ],
)
def test_deals_that_careless_pruning_loses(identifier: str) -> None:
    state = deal(identifier)
    assert along(state, SOLVER.solve(state, unlimited()).moves)[-1].won()


@both_draws
def test_agrees_with_exhaustive_search_late_in_the_game(draw: int) -> None:
    randomness = Random(draw)
    outcomes: Counter[bool | None] = Counter()
    for _ in range(300):
        state = late_game(randomness, draw, lowest=4, highest=9)
        winnable = exhaustive_search(state, limit=600)
        outcomes[winnable] += 1
        if winnable is not None:
            expected = Verdict.SOLVABLE if winnable else Verdict.IMPOSSIBLE
            assert checked_verdict(state) is expected, RULES.dump(state)
    assert min(outcomes[True], outcomes[False]) >= 15


@both_draws
def test_no_position_on_a_winning_line_is_impossible(draw: int) -> None:
    needs_cards_back = [deal("d1-0127")] if draw == 1 else []
    for start in [*needs_cards_back, *map(RULES.start, deals(draw)[:10])]:
        moves = SOLVER.solve(start, visits_budget(VISITS)).moves
        for state in along(start, moves) if moves else []:
            assert SOLVER.decide(state, visits_budget(VISITS)) is not Verdict.IMPOSSIBLE


@both_draws
def test_random_play_never_revives_a_lost_game(draw: int) -> None:
    randomness = Random(draw)
    games_thrown_away = 0
    for _ in range(40):
        state = RULES.start(shuffle(randomness, draw))
        verdicts = []
        for _ in range(8):
            verdicts.append(checked_verdict(state))
            state = after_random_play(state, randomness, 30)
        if Verdict.IMPOSSIBLE in verdicts:
            assert Verdict.SOLVABLE not in verdicts[verdicts.index(Verdict.IMPOSSIBLE) :]
            games_thrown_away += verdicts[0] is Verdict.SOLVABLE
    assert games_thrown_away


@both_draws
@pytest.mark.parametrize("is_vegas", [False, True])
def test_safe_moves_never_cost_the_win(draw: int, is_vegas: bool) -> None:
    randomness, checked = Random(draw), 0
    for _ in range(150):
        state = late_game(randomness, draw, lowest=7, highest=9)
        state = vegas(state, randomness.randrange(draw)) if is_vegas else state
        if (moves := RULES.safe_moves(state)) and exhaustive_search(state, limit=200):
            assert SOLVER.decide(along(state, moves)[-1], unlimited()) is Verdict.SOLVABLE
            checked += 1
    assert checked >= 5


def test_a_won_game_is_solved_by_no_moves() -> None:
    start = deal("d1-0000")
    answer = SOLVER.solve(along(start, SOLVER.solve(start, unlimited()).moves)[-1], unlimited())
    assert (answer.verdict, answer.moves) == (Verdict.SOLVABLE, ())
