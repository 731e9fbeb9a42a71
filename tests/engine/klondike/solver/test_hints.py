from collections.abc import Iterator
from functools import cache
from itertools import islice, pairwise
from random import Random

import pytest

from benchmarks.datasets import deals
from engine.klondike import RULES, quick_hint, shuffle
from engine.klondike.notation import DRAW
from engine.klondike.solver import SOLVER, sampling
from engine.klondike.state import Column, State
from engine.selfplay import follow_hints
from tests.engine.klondike.solver.positions import (
    after_random_play,
    deal,
    late_game,
    strong,
    unlimited,
    visits_budget,
)
from tests.positions import vegas

both_draws = pytest.mark.parametrize("draw", [1, 3])


@cache
def games(draw: int) -> list[list[tuple[str, State]]]:
    return [list(follow_hints(RULES, RULES.start(row), strong)) for row in deals(draw)[:20]]


def with_unseen_reshuffled(state: State, randomness: Random) -> State:
    seen_stock = state.stock[: len(state.stock) - state.unturned]
    unseen = [card for column in state.columns for card in column.cards[: column.hidden]]
    unseen += state.stock[len(seen_stock) :]
    randomness.shuffle(unseen)
    columns = tuple(
        Column((*(unseen.pop() for _ in range(column.hidden)), *column.face_up), column.hidden)
        for column in state.columns
    )
    return state._replace(columns=columns, stock=(*seen_stock, *unseen))


def position(draw: int, columns: str, up: list[int]) -> State:
    piles = {"columns": columns, "up": up, "stock": "", "waste": ""}
    return RULES.load({"format": 1, "draw": draw, "score": 0, "unturned": 0, **piles})


@both_draws
def test_a_hint_ignores_the_unseen_cards_and_the_score(draw: int) -> None:
    randomness = Random(draw)
    for game in games(draw)[:8]:
        for _, state in game[::5]:
            hint = strong(state)
            sampling._answer.cache_clear()
            assert strong(with_unseen_reshuffled(state, randomness)._replace(score=123)) == hint


@both_draws
def test_it_wins_more_than_the_baseline(draw: int) -> None:
    baseline_wins = sum(
        any(state.won() for _, state in follow_hints(RULES, RULES.start(row), quick_hint.advise))
        for row in deals(draw)[:20]
    )
    assert sum(game[-1][1].won() for game in games(draw)) >= baseline_wins + 3


@both_draws
def test_drawing_through_seen_cards_leads_straight_to_one_that_plays(draw: int) -> None:
    for game in games(draw):
        passed: set[tuple[str, ...]] = set()
        for (_, state), (move, _) in pairwise(game):
            if move != DRAW:
                assert not passed or move.startswith(state.waste[-1])
                passed.clear()
            elif not state.unturned:
                assert state.waste not in passed
                passed.add(state.waste)
        assert game[-1][0] != DRAW or not passed


def starts_for_loops(draw: int) -> Iterator[State]:
    randomness = Random(draw)
    for _ in range(6):
        yield after_random_play(RULES.start(shuffle(randomness, draw)), randomness, 150)
    for _ in range(150):
        yield late_game(randomness, draw, lowest=4, highest=9)


def assert_no_mix_of_advisers_loops(start: State, randomness: Random, limit: int) -> None:
    """Follow both advisers from each position, in random order, up to `limit` positions."""
    path: set[State] = set()
    done: set[State] = set()

    def visit(state: State) -> None:
        assert state not in path, RULES.dump(state)
        if state in done or len(done) > limit:
            return
        path.add(state)
        for advise in randomness.sample([strong, quick_hint.advise], 2):
            if move := advise(state).move:
                visit(RULES.apply(state, move)._replace(score=0))
        path.remove(state)
        done.add(state)

    visit(start._replace(score=0))


@both_draws
def test_hints_never_loop_however_the_advisers_alternate(draw: int) -> None:
    for start in starts_for_loops(draw):
        assert_no_mix_of_advisers_loops(start, Random(draw), limit=60)


@both_draws
def test_vegas_hints_never_loop_either(draw: int) -> None:
    randomness = Random(draw)
    for start in islice(starts_for_loops(draw), 60):
        start = vegas(start, randomness.randrange(draw))
        assert_no_mix_of_advisers_loops(start, randomness, limit=25)


def test_a_card_comes_back_when_nothing_else_helps() -> None:
    state = position(1, "0 0 0 0 3QCKCQSQH 48CKSKHKDTD 6QDTH9CJCJD9DJHTC", [7, 8, 9, 11])
    assert quick_hint.advise(state).move is None
    assert strong(state).move == "JS-5"
    assert strong(RULES.apply(state, "JS-5")).move == "TD-5"
    assert_no_mix_of_advisers_loops(state, Random(0), limit=200)


@both_draws
def test_it_finds_nothing_in_a_stuck_game(draw: int) -> None:
    randomness = Random(draw)
    stuck = [s for s in (late_game(randomness, draw) for _ in range(300)) if RULES.stuck(s)]
    assert stuck
    assert all(strong(state) == quick_hint.NOTHING_USEFUL for state in stuck)


def test_it_finds_nothing_in_a_won_game() -> None:
    assert strong(position(1, "0 0 0 0 0 0 0", [13] * 4)).move is None


def test_without_budget_the_baseline_answers_and_is_not_remembered() -> None:
    state = next(
        state
        for _, state in games(3)[0]
        if strong(state).move != quick_hint.advise(state).move and state.unturned
    )
    hint = strong(state)
    sampling._answer.cache_clear()
    cancelled = unlimited()
    cancelled.cancel()
    assert SOLVER.advise(state, cancelled) == quick_hint.advise(state)
    assert SOLVER.advise(state, visits_budget(1)) == quick_hint.advise(state)
    assert strong(state) == hint


def test_a_hint_gives_its_reason() -> None:
    hint = strong(deal("d1-0000"))
    assert hint.move in ("TS-5", "JD-1")
    assert str(hint.reason).endswith("to turn a hidden card over.")


@both_draws
def test_the_waste_waits_until_the_whole_stock_is_seen(draw: int) -> None:
    first_passes = [
        (state, move)
        for game in games(draw)
        for (_, state), (move, _) in pairwise(game)
        if state.unturned and state.waste and not state.foundation_takes(state.waste[-1])
    ]
    assert not any(move.startswith(state.waste[-1]) for state, move in first_passes)
    passed_over = [
        state
        for state, move in first_passes
        if move == DRAW and any(column.takes(state.waste[-1]) for column in state.columns)
    ]
    assert passed_over
    for state in passed_over[:10]:
        assert "come round again" in str(strong(state).reason)
        assert state.waste[-1] in RULES.apply(state, DRAW).reachable()


def test_a_waste_card_that_would_not_come_round_again_is_still_weighed() -> None:
    played = 0
    for game in games(3)[:10]:
        for _, state in game[:12]:
            if state.unturned and len(state.waste) > 1:
                # As if the player had taken the top card, which regroups the threes.
                for move in RULES.legal(state):
                    if move.startswith(state.waste[-1]):
                        after = RULES.apply(state, move)
                        hint = strong(after)
                        assert "come round again" not in str(hint.reason)
                        played += str(hint.move).startswith(after.waste[-1])
    assert played


def test_a_stock_that_no_deal_could_have_is_refused_before_the_compiled_search():
    state = RULES.start(shuffle(Random(1), 1))
    first, *others = state.columns
    with pytest.raises(ValueError, match="more cards than any deal"):
        strong(state._replace(columns=(Column((), 0), *others), waste=first.cards))
