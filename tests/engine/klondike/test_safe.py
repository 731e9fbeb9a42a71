import pytest

from engine import pegs
from engine.klondike import RULES
from tests.positions import position, random_play, vegas


@pytest.mark.parametrize(
    ("state", "moves"),
    [
        (position("9C 2H | AH", "AS"), ["AH-F", "2H-F", "AS-F"]),
        (position("AH | 9C"), []),
        # A black 4 that would lie on the 5 must be able to rise, and so must a red 3 on that.
        (position("5H", up=(3, 2, 4, 3)), ["5H-F"]),
        (position("5H", up=(2, 2, 4, 3)), []),
        (position("5H", up=(4, 1, 4, 4)), []),
        (position(waste="2H AH"), ["AH-F", "2H-F"]),
        (position(waste="2H AH", draw=3), []),
        (position(stock="AH"), []),
        # By way of the 2, the ace earns five more points, except in Vegas.
        (position("2S", waste="AH"), []),
        (vegas(position("2S", waste="AH")), ["AH-F"]),
    ],
)
def test_which_cards_go_up(state, moves):
    assert sorted(RULES.safe_moves(state)) == sorted(moves)


@pytest.mark.parametrize("scoring", [None, "vegas"])
def test_safe_moves_are_legal_in_their_order_and_leave_none(scoring):
    played = 0
    for seed in range(20):
        for state in random_play(seed, 1 + 2 * (seed % 2), 100, scoring):
            moves = RULES.safe_moves(state)
            played += len(moves)
            while moves:
                state = RULES.apply(state, moves.pop(0))
                assert RULES.safe_moves(state) == moves
    assert played > 100


def test_a_game_has_none_unless_it_says_so():
    assert pegs.RULES.safe_moves(pegs.RULES.start({"start": "63 53"})) == []
