"""Why a move loses a position in which every card is shown."""

import pytest

from engine.klondike import RULES
from engine.review.words import say_moves, say_reason
from tests.positions import position

LADEN_TWIN = position(
    *("KD QS JD TS", "QC JH TC 9H 8S 7H", "JC TD 9S", "2S|JS", "6C 2H|8D 7C 6H 5C 4D 3C"),
    *("6S 5H 4C", "AS 3H 2D 2C 9C 3D|6D 5S"),
    up=(1, 1, 0, 0),
    waste="TH QD QH 3S KH 8C 7D 5D 8H",
    stock="AH 9D 7S KS KC 4H 4S",
)
COMES_BACK = position(
    *("KH QC JH TS 9H 8S 7H 6S 5H", "TD|2S", "8H 4H|7C 6D 5C", "KS QD JS TH 9C", "AS QS|KC QH"),
    *("6C 6H 8D 4S|JD TC 9D 8C 7D", "3S JC|5S"),
    up=(4, 4, 3, 0),
    waste="KD 5D",
    stock="7S 9S",
)


@pytest.mark.parametrize(
    ("state", "move", "saving", "ending"),
    [
        (
            *(LADEN_TWIN, "8D-3", "8H-3 draw AH-F draw 9D-1 draw 7S-3"),
            "puts the 7 of spades on it, a card that the 8 of diamonds couldn’t take.",
        ),
        (
            LADEN_TWIN,
            "8D-3",
            "8H-3",
            "waiting in the waste, and its foundation was further from taking it.",
        ),
        (
            *(COMES_BACK, "5D-F", "5C-F 4D-7 5S-3 JC-5 3S-3"),
            "had to come back as a place for the 3 of spades.",
        ),
    ],
)
def test_the_reason_says_what_the_win_needed(state, move, saving, ending):
    reason = RULES.teacher.why_it_lost(state, move, saving.split())
    assert str(say_reason(RULES, state, move, reason)).endswith(ending)


def test_a_card_from_a_foundation_is_brought_back():
    said = say_moves(RULES, COMES_BACK, ["4D-7"])
    assert str(said) == "bring the 4 of diamonds back on to the 5 of spades"
