import pytest

from engine.pegs import RULES
from engine.pegs.review_words import say_reason, why_lost


@pytest.mark.parametrize(
    ("start", "target", "reason"),
    [
        ("13 54 55", "", {"kind": "stranded", "piece": "13"}),
        ("13 33 43", "", None),
        ("43 44", "75", {"kind": "unfilled", "piece": "75"}),
        ("43 44", "45", None),
        ("43 44", "46", {"kind": "class", "piece": ""}),
    ],
)
def test_a_reason_is_given_only_where_it_holds(start, target, reason):
    state = RULES.start({"start": start, "target": target})
    assert why_lost(state) == reason
    if reason:
        assert (reason["piece"] or "position class") in str(say_reason(state, None, reason))
