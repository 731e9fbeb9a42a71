"""FreeCell's quick hints, the purposes of moves, and the stuck notice."""

from random import Random

import pytest

from engine.freecell import RULES
from engine.freecell.purposes import hint_for
from engine.freecell.rules import play
from tests.freecell_positions import position


def test_quick_hints_win_deals_and_never_loop_whoever_else_advises():
    randomness, wins = Random(1), 0
    for number in range(1, 7):
        state, left_for_good, met = RULES.start({"number": number}), set(), set()
        while (hint := RULES.quick_hint(state)).move:
            assert state not in met
            assert not RULES.stuck(state)
            met.add(state)
            state = RULES.apply(state, hint.move)
            if not hint.may_be_undone:
                left_for_good |= met
                wanderer = state
                for _ in range(5):
                    assert wanderer not in left_for_good
                    if moves := RULES.legal(wanderer):
                        wanderer = play(wanderer, randomness.choice(moves))
        wins += RULES.won(state)
    assert wins >= 2


@pytest.mark.parametrize(
    ("columns", "free", "line", "purpose"),
    [
        (["AS 9H"], "", "9H-C AS-F", "Put the 9 of hearts in a cell. That frees the ace of spades"),
        (["AS 9H 5C"], "", "5C-C 9H-C AS-F", "helps to dig out the ace of spades"),
        (["9H", "TS"], "", "9H-2", "on the 10 of spades. That empties column 1."),
        (["9H 5C"], "", "5C-C 9H-C", "helps to empty column 1"),
        (["KS 9H 5C", "KH 8S"], "", "5C-C 8S-1", "uncovers the 9 of hearts, so that the 8 of"),
        (["KS 9H 5C", "TS"], "", "5C-C 9H-2", "frees the 9 of hearts to go on the 10 of spades"),
        (["KS 9H 8S", "TS", "6D"], "5C KC KD KH", "5C-3 9H-2", "room to move 2 cards together"),
        (["6D", "KS 4H"], "5C", "5C-1 4H-1", "makes a place for the 4 of hearts"),
        (["6D"], "5C", "5C-1", "That frees a cell."),
        (["KS 5C"], "", "5C-C", "That uncovers the king of spades."),
    ],
)
def test_a_hint_says_what_its_line_gains(columns, free, line, purpose):
    others = ["QC", "QD", "QH", "QS", "JC", "JD", "AC AD AH JH"][len(columns) - 1 :]
    state = position(*columns, *others, free=free, rest=8)
    assert purpose in str(hint_for(state, line.split()).reason)


def test_a_game_is_stuck_if_cards_only_go_to_and_fro_but_not_if_a_run_can_be_split():
    def table(*columns):
        return position(*columns, "KC", "KD", "KH", "KS", "AC AD AH AS 2C", free="JC JS", **rest)

    rest = {"cells": 2, "rest": 8}
    to_and_fro = table("9S 8H 7S", "9C 8D", "5D")
    assert RULES.legal(to_and_fro) == ["7S-2"]
    assert RULES.stuck(to_and_fro)
    split = table("5S 8H 7S", "9S 8D", "9C")
    assert RULES.legal(split) == ["7S-2", "8D-3"]
    assert not RULES.stuck(split)
