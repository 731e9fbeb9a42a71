from engine.lessons import positions_of
from engine.pegs import RULES
from engine.pegs.lesson import CENTRE_GAME
from engine.pegs.puzzles import PUZZLES


def test_the_first_steps_are_purges_and_leave_only_their_helper():
    starts = [step[0]["picture"] for step in positions_of(RULES, CENTRE_GAME)][:3]
    assert [len(each["marks"]["gold"]) for each in starts] == [3, 6, 6]
    for each in starts:
        (helper,) = set(each["view"]["pegs"]) - set(each["marks"]["gold"])
        assert each["view"]["target"] == [helper]


def test_a_peg_keeps_its_colour_as_it_jumps():
    three_purge = next(positions_of(RULES, CENTRE_GAME))[:4]
    gold = [position["picture"]["marks"]["gold"] for position in three_purge]
    assert gold == [["45", "55", "65"], ["55", "65"], ["45"], []]


def test_the_other_steps_win_the_centre_game():
    moves = [move for step in CENTRE_GAME.steps[3:] for move in step.line]
    assert RULES.start(PUZZLES["english33-44-44"].setup | {"moves": moves}).won()
