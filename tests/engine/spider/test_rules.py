from random import Random

import pytest

from engine.contract import Illegal, Unreadable
from engine.spider import RULES, shuffle
from engine.spider.deal import normalise
from tests.spider_positions import KING_TO_TWO, position, wander, with_unseen_shuffled

FULL = ["KH"] * 7


def test_the_deal():
    setup = shuffle(Random(1), suits=2)
    view = RULES.view(RULES.start(setup))
    assert [column["hidden"] for column in view["tableau"]] == [5] * 4 + [4] * 6
    assert (view["stock"], view["draws"], view["finished"]) == (50, 5, [])
    assert normalise({**setup, "suits": None}) == setup
    dealt = RULES.apply(RULES.start(setup), "draw")
    assert [column.cards[-1] for column in dealt.columns] == setup["stock"][:10]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"suits": 3}, "1, 2 or 4"),
        ({"suits": 4}, "“suits” is 4, but the cards have 2"),
        ({"stock": ["AS"] * 50}, "repeats AS and lacks"),
        ({"stock": []}, "length 50"),
        ({"tableau": []}, "ten columns"),
    ],
)
def test_a_wrong_setup_is_told_why(change, words):
    with pytest.raises(Unreadable, match=words):
        RULES.start(shuffle(Random(1), suits=2) | change)


def test_legal_lists_exactly_what_apply_accepts():
    numbers = range(1, 11)
    every = ["draw", *(f"{a}:{n}-{b}" for a in numbers for n in range(1, 14) for b in numbers)]
    ending = position("9S 8S 7S", "TH", stock="2S " * 10)
    for state in [ending, *wander(1, suits=1)[::30], *wander(2, suits=2)[::30]]:
        accepted = set()
        for move in every:
            try:
                RULES.apply(state, move)
                accepted.add(move)
            except Illegal:
                pass
        assert accepted == set(RULES.legal(state))


def test_a_run_leaves_with_the_move_or_the_draw_that_made_it():
    state = position(f"4H | {KING_TO_TWO}", "AS", "5H", *FULL, stock="AS" + " 9H" * 9)
    for move in ("2:1-1", "draw"):
        after = RULES.apply(state, move)
        assert RULES.view(after)["tableau"][0]["cards"] == ["4H"]
        assert (RULES.view(after)["finished"], RULES.score(after)) == (["S"], 599)
    assert RULES.won(RULES.apply(position(KING_TO_TWO, "AS", finished="S" * 7), "2:1-1"))
    assert RULES.score(state._replace(played=501)) == 0


def test_the_view_tells_which_cards_move_together():
    column = RULES.view(position("TS | 9S 8S 7H 4S 3S 2S"))["tableau"][0]
    assert (column["hidden"], column["runs"], column["movable"]) == (1, [2, 1, 3], 3)


def test_a_draw_needs_every_column_filled_unless_cards_are_too_few():
    stock = "2S " * 10
    with pytest.raises(Illegal, match="Column 3 is empty"):
        RULES.apply(position("9S 8S", "3S", "", *FULL, stock=stock), "draw")
    assert "draw" in RULES.legal(position("9S", "3S", "", *FULL, stock=stock))


def test_a_click_prefers_its_own_suit_then_another_then_an_empty_column():
    state = position("8S", "", "9H", "9S", "8H 7H", "2S")
    clicks = RULES.click(state, RULES.legal(state))
    assert [clicks[run] for run in ("1:1", "5:2", "5:1", "6:1")] == [
        "1:1-4",
        "5:2-3",
        "5:1-1",
        "6:1-2",
    ]


def test_nothing_that_a_player_gets_depends_on_unseen_cards():
    for state in wander(3, suits=4)[::10]:
        other = with_unseen_shuffled(state, Random(1))
        for told in (RULES.view, RULES.notes, RULES.legal, RULES.stuck, RULES.quick_hint):
            assert told(state) == told(other)
