"""The coach: what the seen cards guaranteed, and the player let go."""

from functools import reduce
from math import inf
from random import Random

import pytest

from engine.contract import Budget
from engine.review import gains
from engine.review.words import say_better, say_played, say_why
from engine.selfplay import follow_hints
from engine.spider import RULES, seen, shuffle
from engine.spider.solver.spotter import Goal
from tests.spider_positions import KING_TO_TWO, position, with_unseen_shuffled

STOCK = "6H " * 10


def table(*columns):
    """The other columns end in two kings, which no line can get under with one empty column."""
    return position(*columns, *["2H | KH KS"] * (10 - len(columns)), stock=STOCK)


def reviewed(state, moves):
    found = gains.not_begun()
    gains.carry_on(RULES, state, moves, found, Budget(inf, lambda: 0.0))
    return found


@pytest.mark.parametrize(
    ("state", "moves", "kind", "better"),
    [
        (table("2H | 4S", "2H | 5H"), "draw", "turn", "1:1-2"),
        # The 4 covers the only 5 in reach, and the 5 had to move first.
        (table("2H | 4S", "2H | 5H", "2H | 6S"), "1:1-2", "turn", "2:1-3 1:1-3"),
        (table(f"2H | {KING_TO_TWO}", "9H AS"), "draw", "run", "2:1-1"),
        (table("4S", "2H | 9H 5H"), "draw", "empty", "1:1-2"),
        (table("2H | 5H 4S", "2H | 5S"), "draw", "join", "1:1-2"),
        (table("", "2H | 9S"), "3:1-1 draw", "king", "2:1-1"),
        # A king was right, but not that one.
        (table("", "2H | KS"), "3:1-1 draw", "turn", "2:1-1"),
    ],
)
def test_each_kind_of_mistake_has_its_line(state, moves, kind, better):
    found = reviewed(state, moves.split())
    (mistake,) = found["mistakes"]
    assert (mistake["at"], mistake["reason"]["kind"]) == (1, kind)
    assert (mistake["better"], found["accuracy"]) == (better.split(), 0)
    assert reviewed(state, mistake["better"])["accuracy"] == 100


def test_a_trade_and_a_gain_that_can_wait_are_no_mistakes():
    assert not reviewed(table("", "2H | 9S"), ["2:1-1"])["mistakes"]
    assert not reviewed(table("2H | 4S", "2H | 9H 5H", "2H | 8S"), ["1:1-2"])["mistakes"]


def test_the_words_of_a_mistake():
    state = table("2H | 4S", "2H | 5H", "2H | 6S")
    (mistake,) = reviewed(state, ["1:1-2"])["mistakes"]
    said = [
        say_played(RULES, state, "1:1-2"),
        say_why(RULES, state, "1:1-2", mistake),
        say_better(RULES, state, mistake),
    ]
    assert list(map(str, said)) == [
        "moved the 4 of spades from column 1 to column 2",
        "One more card could have been turned, and this move gave that up.",
        "move the 5 of hearts from column 2 to column 3, to start a line of 2 moves that turns "
        "2 cards",
    ]


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_findings_rest_on_seen_cards_and_every_line_replays_on_them(suits):
    start = RULES.start(shuffle(Random(3), suits))
    played = list(follow_hints(RULES, start, RULES.quick_hint))[:80]
    moves, states = [move for move, _ in played], [start, *(state for _, state in played)]
    found, spot = reviewed(start, moves), RULES.solver().spotter.spot
    assert found["mistakes"]
    assert len(found["progress"]) == len(moves)
    for mistake in found["mistakes"]:
        end = reduce(seen.apply, mistake["better"], states[mistake["at"] - 1])
        assert Goal(*mistake["goal"]).is_met(end)
    shows = [at for at in range(1, len(states)) if states[at].unseen() < states[at - 1].unseen()]
    for first, last in zip([0, *shows], shows, strict=False):
        other = with_unseen_shuffled(states[first], Random(first))
        assert spot(other, moves[first:last]) == spot(states[first], moves[first:last])
