import json
from functools import reduce
from itertools import count
from random import Random

import pytest

from engine.cli.main import main
from engine.klondike import RULES, shuffle
from engine.selfplay import follow_hints


def up_to_a_seen_stock(draw):
    """A deal that the quick hints win, and their moves: until the stock is known, and after."""
    for seed in count():
        setup = shuffle(Random(seed), draw)
        played = list(follow_hints(RULES, RULES.start(setup), RULES.quick_hint))
        if played[-1][1].won():
            break
    seen = next(at for at, (_, state) in enumerate(played, 1) if not state.unturned)
    moves = [move for move, _ in played]
    return setup, moves[:seen], moves[seen:]


def lap(setup, moves):
    state = RULES.start(setup | {"moves": moves})
    return ["draw"] * (1 - len(state.stock + state.waste) // -state.draw)


@pytest.fixture
def review(tmp_path, capsys):
    def run(setup, moves):
        (path := tmp_path / "game.json").write_text(json.dumps(setup | {"moves": moves}))
        assert main(["klondike", "review", str(path)]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize("draw", [1, 3])
def test_giving_up_in_circles_shows_the_way_on_and_costs_the_chance(review, draw):
    setup, early, _ = up_to_a_seen_stock(draw)
    moves = early + 2 * lap(setup, early)
    stopped, circled = review(setup, early), review(setup, moves)
    assert stopped["overlooked"] == []
    (found,) = circled["overlooked"]
    assert found["at"] > len(early)
    assert "draw" not in found["better"]
    before = RULES.start(setup | {"moves": moves[: found["at"] - 1]})
    assert reduce(RULES.apply, found["better"], before).columns != before.columns
    assert "gave away the chance" in found["reason"]
    kept = 1 - found["better_chance"]
    assert circled["accuracy"] == pytest.approx(stopped["accuracy"] * kept, abs=1)
    assert circled["accuracy"] < stopped["accuracy"] / 2


def test_a_wasted_round_is_shown_but_costs_no_chance(review):
    setup, early, late = up_to_a_seen_stock(1)
    late = late[:12]
    direct, slow = review(setup, early + late), review(setup, early + lap(setup, early) + late)
    assert (direct["overlooked"], len(slow["overlooked"])) == ([], 1)
    assert slow["accuracy"] == direct["accuracy"]
