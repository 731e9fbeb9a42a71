import json

import pytest

from engine.cli.main import main
from engine.contract import Budget, Verdict
from engine.klondike import RULES, training
from engine.selfplay import follow_hints
from tests.positions import KEY, TRAINING, TRAP


def puzzles(capsys, *arguments):
    assert main(["klondike", "puzzles", *arguments]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def natural_play_wins(state):
    return any(after.won() for _, after in follow_hints(RULES, state, RULES.quick_hint))


def test_mined_positions_can_be_won_but_the_natural_move_loses_them(capsys):
    rows = puzzles(capsys, "--count", "8", "--seed", "1")
    assert len({row["id"] for row in rows}) == 8
    assert {row["draw"] for row in rows} == {1, 3}
    for row in rows:
        state = RULES.start(row)
        assert RULES.start(row | {"moves": row["moves"] + row["solution"]}).won()
        assert not natural_play_wins(state)
        trapped = RULES.apply(state, RULES.quick_hint(state).move)
        assert RULES.solver().decide(trapped, Budget(1, lambda: 0)) is Verdict.IMPOSSIBLE
        card_moves = 0
        for move in row["solution"]:
            state, card_moves = RULES.apply(state, move), card_moves + (move != "draw")
            if natural_play_wins(state):
                break
        # The last decision may be to draw past a card.
        assert max(1, row["decisions"] - 1) <= card_moves <= row["decisions"] <= 3
    assert puzzles(capsys, "--count", "2", "--seed", "1") == rows[:2]
    assert puzzles(capsys, "--count", "1", "--seed", "2") != rows[:1]


@pytest.mark.parametrize("count", ["-1", "many", "1.5", ""])
def test_a_bad_count_is_named(count, capsys):
    with pytest.raises(SystemExit):
        main(["klondike", "puzzles", f"--count={count}"])
    assert "not a whole number" in capsys.readouterr().err


def test_hints_lead_to_the_win_after_any_number_of_draws():
    start = RULES.start(TRAINING["setup"])

    def advise(state):
        return training.hint(start, TRAINING["solution"], state)

    assert advise(RULES.apply(start, TRAP)) is None
    state = RULES.apply(start, KEY[0])
    for _ in range(8):
        assert list(follow_hints(RULES, state, advise))[-1][1].won()
        state = RULES.apply(state, "draw")
