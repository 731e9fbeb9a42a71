from random import Random

import pytest

from engine.cards import DECK
from engine.contract import Illegal, Unreadable
from engine.klondike import RULES, shuffle
from tests.positions import position

apply, legal = RULES.apply, RULES.legal


def clicks(state):
    return RULES.click(state, legal(state))


def test_the_deal_has_seven_columns_with_one_card_up_and_a_stock_of_24():
    setup = shuffle(Random(7), draw=3)
    view = RULES.view(RULES.start(setup))
    assert [column["hidden"] for column in view["tableau"]] == list(range(7))
    assert [column["cards"] for column in view["tableau"]] == [c[-1:] for c in setup["tableau"]]
    assert (view["draw"], view["stock"], view["waste"], view["waste_size"]) == (3, 24, [], 0)
    assert view["foundations"] == {"C": 0, "D": 0, "H": 0, "S": 0}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"draw": 2}, "must be 1 or 3"),
        ({"draw": True}, "must be 1 or 3"),
        ({"tableau": []}, "seven columns"),
        ({"tableau": [["AS"]] * 7}, "Column 2 must be a list of length 2"),
        ({"stock": None}, "The stock must be a list of length 24"),
        ({"stock": ["ZZ"] * 24}, "“ZZ” is not a card"),
        ({"stock": ["AS"] * 24}, "repeats AS and lacks"),
        ({"moves": "draw"}, "must be a list"),
        ({"moves": ["draw", "up"]}, "Move 2: “up” is not a move"),
    ],
)
def test_a_bad_setup_names_its_fault(change, cause):
    with pytest.raises(Unreadable, match=cause):
        RULES.start(shuffle(Random(7), draw=1) | change)


@pytest.mark.parametrize(
    ("text", "move"),
    [("9h-3", "9H-3"), (" 10 s - f ", "TS-F"), ("DRAW", "draw"), ("\tdraw\n", "draw")],
)
def test_notation_is_forgiving(text, move):
    assert RULES.read_move(text) == move


@pytest.mark.parametrize("text", ["", "9H", "9H-8", "9H-0", "1H-3", "9X-3", "9H-3-4", "9H-٣"])
def test_unreadable_moves(text):
    with pytest.raises(Unreadable):
        RULES.read_move(text)


def test_a_column_takes_exactly_the_two_cards_one_lower_in_the_other_colour():
    fitting = [card for card in DECK if f"{card}-1" in legal(position("9H", waste=card))]
    assert fitting == ["8C", "8S"]


def test_an_empty_column_takes_only_kings():
    fitting = [card for card in DECK if f"{card}-1" in legal(position(waste=card))]
    assert fitting == ["KC", "KD", "KH", "KS"]


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("8D-1", "the 8 of diamonds can’t go on the 9 of hearts"),
        ("8D-4", "Only a king"),
        ("8D-F", "one rank at a time"),
        ("2S-F", "Only an uncovered card"),
    ],
)
def test_refusals_give_the_reason(move, cause):
    with pytest.raises(Illegal, match=cause):
        apply(position("9H", "8D", "2S AH", up=(0, 0, 0, 1)), move)


def test_an_unseen_card_is_refused_in_the_same_words_wherever_it_lies():
    state = position("AC | 9H", stock="AD", waste="AH 5C", unturned=1)
    refusals = set()
    for move in ("AC-F", "AD-F", "AH-F", "AC-1", "AD-2"):
        with pytest.raises(Illegal) as refusal:
            apply(state, move)
        refusals.add(str(refusal.value))
    assert len(refusals) == 1


def test_a_run_moves_as_a_block_from_any_of_its_cards():
    state = position("2C | TS 9H 8S 7D", "TC", "JD")
    assert apply(state, "9H-2").columns[:2] == position("2C | TS", "TC 9H 8S 7D").columns[:2]
    whole = apply(state, "TS-3")
    assert whole.columns[:3] == position("2C", "TC", "JD TS 9H 8S 7D").columns[:3]


def test_a_king_takes_its_run_to_an_empty_column():
    assert apply(position("2C | KS QH"), "KS-5").columns[4].cards == ("KS", "QH")


@pytest.mark.parametrize(
    ("draw", "stock", "waste", "stock_after", "waste_after"),
    [
        (1, "2C", "", "", "2C"),
        (1, "2C 3C", "9H", "3C", "9H 2C"),
        (3, "2C", "9H", "", "9H 2C"),
        (3, "2C 3C", "", "", "2C 3C"),
        (3, "2C 3C 4C 5C", "", "5C", "2C 3C 4C"),
        (1, "", "2C", "2C", ""),
        (3, "", "2C", "2C", ""),
        (1, "", "2C 3C", "2C 3C", ""),
        (3, "", "2C 3C", "2C 3C", ""),
    ],
)
def test_drawing_and_putting_the_waste_back(draw, stock, waste, stock_after, waste_after):
    after = apply(position(draw=draw, stock=stock, waste=waste), "draw")
    assert (" ".join(after.stock), " ".join(after.waste)) == (stock_after, waste_after)


def test_with_no_stock_and_no_waste_there_is_nothing_to_draw():
    state = position("9H")
    assert "draw" not in legal(state)
    with pytest.raises(Illegal, match="both empty"):
        apply(state, "draw")


def test_the_view_shows_three_waste_cards_and_only_the_last_plays():
    state = position("9H", "9D", waste="2C 3C 8S 8C", draw=3)
    assert RULES.view(state)["waste"] == ["3C", "8S", "8C"]
    assert legal(state) == ["8C-1", "8C-2", "draw"]


@pytest.mark.parametrize(
    ("state", "move", "points"),
    [
        (position("AH"), "AH-F", 10),
        (position(waste="AH"), "AH-F", 10),
        (position("9H", waste="8S"), "8S-1", 5),
        (position("9H", "2C | 8S"), "8S-1", 5),
        (position("9H", "8S"), "8S-1", 0),
        (position("2C | AH"), "AH-F", 15),
        (position("3H", up=(2, 0, 0, 0)), "2C-1", -15),
        (position(stock="2C"), "draw", 0),
        (position(waste="2C", draw=1), "draw", -100),
        (position(waste="2C", draw=3), "draw", -20),
    ],
)
def test_each_line_of_the_score_and_its_floor(state, move, points):
    assert apply(state._replace(score=200), move).score == 200 + points
    assert apply(state._replace(score=5), move).score == max(0, 5 + points)


def test_a_click_prefers_the_foundation_and_never_takes_a_card_off_one():
    state = position("3H", "3D", "2S", "4C | KD", up=(2, 0, 0, 1))
    assert "2C-1" in legal(state)
    assert clicks(state) == {"2S": "2S-F", "KD": "KD-5"}
    assert clicks(position("3H", "3D", "2S")) == {"2S": "2S-1"}


def test_the_finish_waits_for_every_card_and_then_wins():
    almost = {"up": (11, 11, 13, 13), "score": 100}
    assert RULES.automatic(position("KC QD", "KD", waste="QC", **almost)) == []
    assert RULES.automatic(position("KC QD", "KD", stock="QC", **almost)) == []
    assert RULES.automatic(position("KC | QD", "KD QC", **almost)) == []
    state = position("KC QD", "KD QC", **almost)
    for move in RULES.automatic(state):
        assert not RULES.won(state)
        state = apply(state, move)
    assert RULES.won(state)
    assert (state.score, legal(state), RULES.stuck(state)) == (140, [], False)
    with pytest.raises(Illegal, match="already won"):
        apply(state, "KC-1")


@pytest.mark.parametrize(
    ("state", "is_stuck"),
    [
        (position("2C | 9H", stock="5C"), True),
        (position("2C | 9H", stock="5C", unturned=1), False),
        (position("2C | 9H", stock="5C 8S 4C"), False),
        # Draw 3 never brings the 8 to the top, unless the waste is already out of step.
        (position("2C | 9H", stock="5C 8S 4C", draw=3), True),
        (position("2C | 9H", waste="5C", stock="4C 4D 8S 4H", draw=3), False),
        # Shifting a run between twins is no progress, unless it frees a card to go up.
        (position("2C | 9H 8S", "3C | 9D"), True),
        (position("2C | TC 9H 8S", "3C | TS 9D", up=(0, 0, 8, 0)), False),
        # A card brought back makes room for one that uncovers another.
        (position("KC | 7H", "KD | 5D", up=(0, 0, 0, 6)), False),
        (position("KC | 7H", "KD | 9D", up=(0, 0, 0, 6)), True),
    ],
)
def test_stuck(state, is_stuck):
    assert RULES.stuck(state) is is_stuck
