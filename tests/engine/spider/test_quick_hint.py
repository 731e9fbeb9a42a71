"""What needs no solver: the stuck notice, the quick hints and the words for a plan."""

from random import Random

import pytest

from engine.selfplay import follow_hints
from engine.spider import RULES, shuffle
from engine.spider.purposes import hint_for
from tests.spider_positions import KING_TO_TWO, position, wander

KINGS = ["2H | KH"] * 7


@pytest.mark.parametrize(
    ("state", "is_stuck"),
    [
        (position("2H | 9S", "2H | 4S", "2H | 4S", *KINGS), True),
        (position("2H | 9S", "2H | 4S", "2H | 4S", *KINGS, stock="2S " * 10), False),
        # The 8 can only go to and fro.
        (position("2H | 9S 8S", "2H | 9H", "2H | 4S", *KINGS), True),
        # Splitting this run leads nowhere…
        (position("2H | 9S 8S 7S", "2H | 8H", "2H | 4S", *KINGS), True),
        # …but here a split finishes a run.
        (position(f"2H | {KING_TO_TWO}", "2H | 3S 2S AS", "2H | 9S", *KINGS), False),
        (position("2H | 9S", "", "2H | 4S", *KINGS), False),
    ],
)
def test_the_stuck_notice(state, is_stuck):
    assert RULES.stuck(state) == is_stuck


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_quick_hints_end_in_a_win_or_with_no_stock_and_never_in_a_loop(suits):
    wins = 0
    for seed in range(12):
        start = wander(seed, suits, moves=seed * 3)[-1]
        end = [start, *(state for _, state in follow_hints(RULES, start, RULES.quick_hint))][-1]
        assert RULES.quick_hint(end).move is None
        assert not end.stock
        wins += RULES.won(end)
    assert wins >= 3 or suits > 1


def test_a_position_never_returns_after_a_quick_hint_that_cannot_be_undone():
    """Random moves stand for whatever the solver might hint in between."""
    randomness, state = Random(1), RULES.start(shuffle(Random(1), suits=2))
    left_for_good, met = set(), set()
    while len(met | left_for_good) < 300 and (hint := RULES.quick_hint(state)).move:
        assert state.columns not in left_for_good
        met.add(state.columns)
        if hint.may_be_undone or (randomness.random() < 0.7 and hint.move != "draw"):
            state = RULES.apply(state, randomness.choice(RULES.legal(state)))
        else:
            left_for_good, met = left_for_good | met, set()
            state = RULES.apply(state, hint.move)
    assert len(left_for_good) > 30


def test_a_plan_is_told_by_what_it_gains():
    state = position("2H | 9S 8H", "", "2H | TH", "2H | 9H", *KINGS[1:], stock="2S " * 10)
    assert str(hint_for(state, ["1:1-2", "1:1-3", "2:1-4"]).reason) == (
        "Move the 8 of hearts from column 1 to column 2. That starts a plan of 3 moves, which "
        "turns a card in column 1 and keeps your empty column."
    )
    assert str(hint_for(state, ["1:1-2", "draw"]).reason).endswith(
        "uncovers the 9 of spades in column 1 and fills every column, so that you can draw."
    )
