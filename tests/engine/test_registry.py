import json
from dataclasses import MISSING, fields, replace

import pytest

from engine import klondike
from engine.cli.main import main
from engine.contract import NoSolver, Rules
from engine.registry import GAMES, UnknownRules, register, rules_for, unregister
from tests.positions import easy_deal


@pytest.fixture
def plain():
    """A game that gives only the fields that it must."""
    required = [getattr(klondike.RULES, f.name) for f in fields(Rules) if f.default is MISSING]
    rules = Rules("plain", *required[1:])
    register(rules)
    yield rules
    unregister(rules)
    assert "plain" not in GAMES


def test_a_revision_selects_its_rules_and_new_games_get_the_latest(plain):
    third, second = replace(plain, revision=3), replace(plain, revision=2)
    register(third)
    register(second)
    assert [rules_for("plain", revision) for revision in (1, 2, 3)] == [plain, second, third]
    assert GAMES["plain"] is third
    unregister(third)
    assert GAMES["plain"] is second
    unregister(second)


def test_unknown_rules_are_named():
    with pytest.raises(UnknownRules, match=r"revision 7 of the klondike rules .* \(known: 1\)"):
        rules_for("klondike", 7)
    with pytest.raises(UnknownRules, match="no game called 'chess'"):
        rules_for("chess", 1)


def test_a_revision_is_never_replaced():
    with pytest.raises(ValueError, match="already registered"):
        register(replace(klondike.RULES))
    assert rules_for("klondike", 1) is klondike.RULES


def test_the_released_fields_keep_their_order_and_later_ones_have_defaults():
    released = (
        "kind revision set_up read_move legal apply automatic click view notes secrets unseen "
        "won stuck score count_moves quick_hint dump load solver"
    )
    assert " ".join(field.name for field in fields(Rules)[:20]) == released
    assert all(field.default is not MISSING for field in fields(Rules)[19:])


def test_a_game_may_have_no_solver(plain):
    assert (plain.has_solver, klondike.RULES.has_solver) == (False, True)
    with pytest.raises(NoSolver):
        plain.solver()


def test_without_a_solver_the_command_line_plays_but_does_not_solve(plain, tmp_path, capsys):
    file = tmp_path / "deals.jsonl"
    file.write_text(json.dumps(easy_deal()[0]))
    assert main(["plain", "play", str(file)]) == 0
    assert json.loads(capsys.readouterr().out)["won"]
    with pytest.raises(SystemExit, match="2"):
        main(["plain", "solve", str(file)])
    assert "invalid choice: 'solve'" in capsys.readouterr().err
