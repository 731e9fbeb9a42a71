"""FreeCell's deals and moves."""

from random import Random

import pytest

from engine.cards import DECK
from engine.contract import Illegal, Unreadable
from engine.freecell import RULES, numbered_deal, shuffle
from engine.freecell.deal import setup_of
from tests.freecell_positions import position


@pytest.mark.parametrize(
    ("number", "column"),
    [
        (1, "JD KD 2S 4C 3S 6D 6S"),
        (617, "7D TD TH KD 4C 4S JD"),
        (2147483647, "9S JH 7S 5S 5D 5C 7D"),
        (2147483648, "QH 3H 7D 4D TS QD 6D"),
        (4294967295, "JS QH TC 7S KC 3H QS"),
        (4294967296, "TS 3S KC 4H 9H 3H 4D"),
        (8589934591, "TC 8S 8C 6C 5H 5C 9C"),
    ],
)
def test_a_number_gives_microsofts_deal(number, column):
    assert numbered_deal(number)["tableau"][0] == column.split()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"number": 0}, "run from 1 to 8589934591"),
        ({"number": 2**33}, "run from 1"),
        ({"number": True}, "not a deal’s number"),
        ({"number": 2}, "not those of deal 2"),
        ({"cells": 5}, "2, 3 or 4"),
        ({"free": ["AS"]}, "repeats AS"),
        ({"foundations": {"H": 2}}, "repeats AH, 2H"),
        ({"foundations": {"H": 14}}, "from 0 to 13"),
        ({"tableau": [[]] * 7}, "eight columns"),
    ],
)
def test_a_bad_setup_is_refused_with_its_cause(change, message):
    with pytest.raises(Unreadable, match=message):
        RULES.start(numbered_deal(1) | change)


@pytest.mark.parametrize("cells", [2, 4])
def test_apply_takes_exactly_the_legal_moves_and_any_position_is_a_setup(cells):
    randomness = Random(cells)
    late = position("KS QH JC", "KH QC JD TS", "KD QS JH TC", "KC QD JS", "TH", "TD", cells=cells)
    for state in RULES.start(shuffle(randomness, cells)), late:
        for _ in range(15):
            taken = []
            for move in (f"{card}-{spot}" for card in DECK for spot in "12345678CF"):
                try:
                    RULES.apply(state, move)
                except Illegal:
                    continue
                taken.append(move)
            assert sorted(taken) == sorted(RULES.legal(state))
            assert RULES.start(setup_of(state)) == state
            state = RULES.apply(state, randomness.choice(taken)) if taken else state


def test_a_run_needs_room_and_an_empty_destination_gives_none():
    columns = ("KH QC JD TS", "KS", "KD QS", "KC QD", "QH JS TD", "JH TC", "JC")
    state = position(*columns, free="TH", cells=2)
    view = RULES.view(state)
    assert (view["can_move"], view["can_move_to_empty"]) == (4, 2)
    assert RULES.apply(state, "QH-2").columns[1] == ("KS", "QH", "JS", "TD")
    with pytest.raises(Illegal, match="has 3 cards, and you can move 2 at a time into an empty"):
        RULES.apply(state, "QH-8")
    with pytest.raises(Illegal, match=r"has 3 cards, and you can move 2 at a time\."):
        RULES.apply(RULES.apply(state, "TS-8"), "QH-2")


def test_a_card_keeps_its_cell():
    state = RULES.start({"number": 1, "moves": ["6S-C", "9C-C", "2H-C"]})
    late = position("KS", "KH", free="KD KC")
    assert RULES.view(state)["free"] == ["6S", "9C", "2H", None]
    assert RULES.view(RULES.apply(late, "KD-F"))["free"] == [None, "KC", None, None]


def test_only_cards_that_nothing_needs_go_up_and_a_click_keeps_the_others_down():
    state = position("3S 2H", "4C", "3H 5D", "4H 3C", "2D AD 2S 9C", rest=8)
    assert RULES.safe_moves(state) == ["2H-F"]
    state = position("3H 4C", "5D", "4S 3D", "3S 6H", rest=8)
    assert RULES.safe_moves(state) == ["3D-F"]
    clicks = RULES.click(state, RULES.legal(state))
    assert [clicks[card] for card in ("3D", "4C", "6H")] == ["3D-F", "4C-2", "6H-5"]


def test_the_server_finishes_only_when_every_card_can_go_up_in_turn():
    assert RULES.automatic(position("KS QH", "KH QS")) == ["QH-F", "QS-F", "KH-F", "KS-F"]
    assert RULES.automatic(position("QH KS", "QS KH")) == []
