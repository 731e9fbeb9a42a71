import json
from random import Random

import pytest

from engine.contract import Illegal, Unreadable
from engine.klondike import RULES, shuffle
from tests.positions import position, random_play, vegas


@pytest.mark.parametrize(("draw", "draws", "passes"), [(1, 24, [0]), (3, 26, [2, 1, 0])])
def test_drawing_ends_with_the_last_pass(draw, draws, passes):
    states = [RULES.start(shuffle(Random(7), draw, "vegas"))]
    while "draw" in RULES.legal(states[-1]):
        states.append(RULES.apply(states[-1], "draw"))
    assert len(states) - 1 == draws
    assert {state.score for state in states} == {-52}
    notes = [RULES.notes(state) for state in states if not state.waste]
    assert notes == [{"recycle_points": 0, "passes_left": left} for left in passes]
    with pytest.raises(Illegal, match="No pass is left"):
        RULES.apply(states[-1], "draw")


@pytest.mark.parametrize(
    ("state", "move", "points"),
    [
        (position("2C | AH"), "AH-F", 5),
        (position(waste="AH"), "AH-F", 5),
        (position("9H", waste="8S"), "8S-1", 0),
        (position("9H", "2C | 8S"), "8S-1", 0),
        (position("3H", up=(2, 0, 0, 0)), "2C-1", -5),
    ],
)
def test_only_the_foundations_score_and_there_is_no_floor(state, move, points):
    assert RULES.apply(vegas(state), move).score == vegas(state).score + points < 0


def test_the_finish_waits_for_the_waste_even_when_it_cannot_go_back():
    state = vegas(position("KC", "KD QC", waste="QD", up=(11, 11, 13, 13)))
    assert RULES.automatic(state) == []
    state = RULES.apply(state, "QD-F")
    for move in RULES.automatic(state):
        state = RULES.apply(state, move)
    assert (state.won(), state.score) == (True, 208)


@pytest.mark.parametrize(("passes_left", "hint"), [(0, None), (1, "draw")])
def test_a_card_already_passed_counts_only_while_a_pass_is_left(passes_left, hint):
    state = vegas(position("2C | 9H", waste="4C 4D 8S 4H", stock="5C", draw=3), passes_left)
    assert (RULES.stuck(state), RULES.quick_hint(state).move) == (hint is None, hint)


def test_a_setup_names_its_scoring():
    classic = shuffle(Random(7), 3)
    assert shuffle(Random(7), 3, "vegas") == classic | {"scoring": "vegas"}
    assert RULES.start(classic | {"scoring": " Vegas"}).passes_left == 2
    for scoring in (None, "", "classic"):
        assert RULES.start(classic | {"scoring": scoring}) == RULES.start(classic)
    with pytest.raises(Unreadable, match="must be “vegas” or “classic”, not “vagas”"):
        RULES.start(classic | {"scoring": "vagas"})


def test_a_classic_game_is_stored_and_told_as_it_always_was():
    state = position("2C | 9H", stock="5C", waste="AH", score=15)
    assert json.dumps(RULES.dump(state)) == (
        '{"format": 1, "draw": 1, "columns": "12C9H 0 0 0 0 0 0", "up": [0, 0, 0, 0], '
        '"stock": "5C", "waste": "AH", "score": 15, "unturned": 0}'
    )
    assert RULES.notes(state) == {"recycle_points": -100}


@pytest.mark.parametrize("draw", [1, 3])
def test_the_cards_in_reach_are_those_that_drawing_brings_up(draw):
    for seed in range(10):
        for state in random_play(seed, draw, 80, "vegas"):
            tops, at = list(state.waste[-1:]), state
            while at.can_draw():
                at = RULES.apply(at, "draw")
                tops += at.waste[-1:]
            assert state.reachable() == list(dict.fromkeys(tops))
