from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.datasets import deals
from engine.cards import DECK
from engine.contract import Illegal, Unreadable
from engine.klondike import RULES
from engine.selfplay import follow_hints
from tests.positions import check_invariants, random_play, reshuffled, unseen_cards

ALL_MOVES = ["draw", *(f"{card}-{place}" for card in DECK for place in "1234567F")]
games = given(
    seed=st.integers(0, 2**32),
    draw=st.sampled_from([1, 3]),
    scoring=st.sampled_from([None, "vegas"]),
)
variants = pytest.mark.parametrize(
    ("draw", "scoring"), [(1, None), (3, None), (1, "vegas"), (3, "vegas")]
)


def last_position(row):
    *_, (_, state) = follow_hints(RULES, RULES.start(row), RULES.quick_hint)
    return state


@games
@settings(max_examples=60)
def test_random_play_keeps_the_invariants_and_snapshots_restore_it(seed, draw, scoring):
    for state in random_play(seed, draw, 200, scoring):
        check_invariants(state)
        assert RULES.load(RULES.dump(state)) == state


@games
@settings(max_examples=24)
def test_apply_accepts_the_legal_moves_and_no_other(seed, draw, scoring):
    for state in list(random_play(seed, draw, 200, scoring))[::25]:
        accepted = []
        for move in ALL_MOVES:
            try:
                RULES.apply(state, move)
                accepted.append(move)
            except Illegal:
                pass
        assert sorted(RULES.legal(state)) == sorted(accepted)


@games
@settings(max_examples=40)
def test_nothing_that_the_player_gets_rests_on_an_unseen_card(seed, draw, scoring):
    for state in list(random_play(seed, draw, 120, scoring))[::3]:
        twin = reshuffled(state, Random(seed))
        for told in (RULES.view, RULES.notes, RULES.legal, RULES.stuck, RULES.quick_hint):
            assert told(twin) == told(state)
        assert not [card for card in unseen_cards(state) if card in str(RULES.view(state))]


@given(st.text(alphabet="A23456789TJQK10CDHSFdraw- \t\x00é", max_size=7) | st.text(max_size=30))
def test_any_text_is_a_move_that_reads_back_or_is_unreadable(text):
    try:
        move = RULES.read_move(text)
    except Unreadable as refusal:
        assert str(refusal).isprintable()
    else:
        assert move in ALL_MOVES


@variants
def test_self_play_on_200_deals_checks_every_move(draw, scoring):
    for row in deals(draw)[:200]:
        state, seen = RULES.start(row | {"scoring": scoring}), set()
        for move, after in follow_hints(RULES, state, RULES.quick_hint):
            assert move in RULES.legal(state)
            check_invariants(after)
            assert after._replace(score=0) not in seen, "the hints looped"
            seen.add(after._replace(score=0))
            state = after
        assert not (state.won() and row["winnable"] is False)


@pytest.mark.parametrize(("draw", "share"), [(1, 0.35), (3, 0.095)])
def test_the_baseline_wins_its_share(draw, share):
    assert sum(last_position(row).won() for row in deals(draw)) >= share * len(deals(draw))


def can_progress(start):
    """The rule, word for word, searched over real positions. None if there are too many."""
    pending, seen = [start], {start}
    while pending and len(seen) < 3000:
        state = pending.pop()
        for move in RULES.legal(state):
            after = RULES.apply(state, move)._replace(score=start.score)
            if (
                after.unseen() < start.unseen()
                or len(after.stock + after.waste) < len(start.stock + start.waste)
                or any(map(int.__gt__, after.foundations, start.foundations))
            ):
                return True
            if after not in seen:
                seen.add(after)
                pending.append(after)
    return None if pending else False


@variants
def test_stuck_agrees_with_a_plain_search_where_the_hints_run_out(draw, scoring):
    verdicts = []
    for row in deals(draw)[:150]:
        state = last_position(row | {"scoring": scoring})
        if not state.won() and (progress := can_progress(state)) is not None:
            assert RULES.stuck(state) is not progress, row["id"]
            verdicts.append(progress)
    assert min(verdicts.count(True), verdicts.count(False)) >= (5 if scoring else 10)
