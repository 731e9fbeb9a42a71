from typing import Any

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.contract import Unreadable
from engine.pegs import RULES, normalise

JSON = st.recursive(
    st.none() | st.booleans() | st.integers(0, 99) | st.floats() | st.text("1347 ,-", max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


@pytest.mark.parametrize("text", ["63/43", "63-43", " 63 / 43\n", "63–43", "63 43", "６３/４３"])
def test_ways_to_write_a_jump(text: str) -> None:
    assert RULES.read_move(text) == "63/43"


@pytest.mark.parametrize("text", ["", "63", "63/zz", "63/43/45", "83/63", "6/43", "undo"])
def test_unreadable_jumps(text: str) -> None:
    with pytest.raises(Unreadable, match="is not a jump"):
        RULES.read_move(text)


@pytest.mark.parametrize(
    "start",
    [
        ["44", "34", "54"],
        [34, 44.0, " 54 "],
        ["34, 44", "54"],
        "34 44 54",
        "c4 D4 e4",
        "My start\n```\n34 44\n# a comment\n54\n```",
        "34,44;54.",
        "34\r\n44\t54\n",
        "34/44-54",
        "34\u00a044 – 54",
        '["34", "44", "54"]',
        "('34', '44', '54')",
        "{“34”|«44»|54}",
    ],
)
def test_ways_to_write_holes(start: Any) -> None:
    assert normalise({"start": start, "unknown": 1}) == {
        "board": "french37",
        "diagonal": False,
        "start": ["34", "44", "54"],
        "target": None,
    }


@pytest.mark.parametrize("target", [None, "", " ", [], "[]"])
def test_an_empty_target_is_any_peg(target: Any) -> None:
    assert normalise({"start": "44", "target": target})["target"] is None


def test_a_lone_number_is_a_hole() -> None:
    assert normalise({"start": 43, "target": 44})["target"] == ["44"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"board": "german45"}, "“german45” is not a board"),
        ({"board": ["french37"]}, "is not a board"),
        ({"diagonal": "no"}, "“diagonal” must be true or false"),
        ({"diagonal": 1}, "“diagonal” must be true or false"),
        ({"start": None}, "start is empty"),
        ({"start": " , "}, "start is empty"),
        ({"start": "44 11"}, "Start: There is no hole 11"),
        ({"start": "22", "board": "english33"}, "no hole 22"),
        ({"start": [44, "44"]}, "Start: Hole 44 is repeated"),
        ({"start": "h4"}, "“h4” is not a hole"),
        ({"start": "4344"}, "“4344” is not a hole"),
        ({"start": [44.5]}, "“44.5” is not a hole"),
        ({"start": [-44]}, "“-44” is not a hole"),
        ({"start": [[4, 4]]}, "is not a hole"),
        ({"target": "98"}, "Target: There is no hole 98"),
        ({"target": False}, "Target: “False” is not a hole"),
    ],
)
def test_a_bad_setup_names_its_cause(change: dict[str, Any], cause: str) -> None:
    with pytest.raises(Unreadable, match=cause):
        normalise({"start": "43 44"} | change)


@settings(derandomize=True, deadline=None)
@given(start=JSON, target=JSON)
def test_any_json_is_normalised_or_refused(start: Any, target: Any) -> None:
    try:
        setup = normalise({"start": start, "target": target})
    except Unreadable:
        return
    assert normalise(setup) == setup
