from engine.pegs import RULES
from engine.pegs.lesson import STEPS, exercises
from engine.pegs.puzzles import PUZZLES


def test_the_first_steps_are_purges_and_leave_only_their_helper():
    first = exercises()[:3]
    assert [len(each["package"]) for each in first] == [3, 6, 6]
    for each in first:
        assert set(each["start"].split()) - set(each["package"]) == {each["goal"]}


def test_the_hints_do_each_step_by_the_rules_and_win_the_centre_game():
    played = []
    for each in exercises():
        at, state = each["start"], RULES.start({"board": "english33", "start": each["start"]})
        played.append([])
        while jump := each["positions"][at]["hint"]:
            assert set(each["positions"][at]["jumps"]) <= set(RULES.legal(state))
            at, state = each["positions"][at]["jumps"][jump], RULES.apply(state, jump)
            played[-1].append(jump)
        assert at == each["goal"] == " ".join(RULES.view(state)["pegs"])
    for lines in ([" ".join(line) for line in played], [step.line for step in STEPS]):
        assert RULES.start(PUZZLES["english33-44-44"].setup | {"moves": lines[3:]}).won()
