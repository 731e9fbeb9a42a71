"""The coach: chances from seen cards alone, mistakes that are real, and their reasons."""

import json
from functools import reduce
from itertools import accumulate, count, permutations
from math import inf
from random import Random

import numpy as np
import pytest

from benchmarks.klondike_coach import fresh_gap
from engine.cli.main import main
from engine.contract import Budget, Verdict
from engine.klondike import RULES
from engine.klondike.review_words import REVIEW_WORDS, TIPS
from engine.klondike.solver.guessing import blinded
from engine.klondike.solver.layouts import sampled
from engine.klondike.state import Column
from engine.review.chances import carry_on, not_begun
from engine.review.findings import GIVEN_UP, OVERLOOKED, lost_at
from engine.review.study import study
from tests.positions import BAD_LUCK, BLUNDER, greedy_game, position, unseen_cards, vegas


def endless():
    return Budget(inf, lambda: 0.0)


def weigh(state, move):
    return RULES.solver().coach.weigh(state, move, endless())


def relabelled(state, names):
    def change(cards):
        return tuple(names.get(card, card) for card in cards)

    columns = tuple(Column(change(cards), hidden) for cards, hidden in state.columns)
    return state._replace(columns=columns, stock=change(state.stock), waste=change(state.waste))


def swapped(state, first, second):
    return relabelled(state, {first: second, second: first})


def built(columns, up, stock, waste, draw):
    return position(*columns.split(","), up=up, stock=stock, waste=waste, draw=draw)


# The position, the move, the card that the reason names, and two cards whose swap undoes it.
REASONS = {
    "left_buried": (
        built(
            "TC 9S KH|QC,KC,QD,QH|QS JD,JS JC|KS,TH,JH|KD", (9, 9, 9, 5), "", "TD 6S TS 7S 8S", 1
        ),
        *("QS-7", "QC", "QC KC"),
    ),
    "wrong_twin": (
        built(
            "TH TS KC|7H 6S,JH|JD,7S QH|8H,,JS,JC|QS,KH",
            *((9, 10, 5, 5), "", "9S 6H 9H TC KS QC QD KD 8S", 3),
        ),
        *("QS-7", "QC", "QC JD"),
    ),
    "too_soon": (
        built(
            "QD,QH QS KS 7D|JD,7C,KD,QC 9S JS|7S,9C TH|8D,",
            *((5, 6, 9, 6), "KC 9D 6C", "TD TC 8S 8C JH TS KH JC", 1),
        ),
        *("JC-1", "JS", "JS 7C"),
    ),
    "wrong_king": (
        built(
            "KH QC JH TC 9D 8S 7D 6C 5H 4S 3D,KS QH JC TD 9S 8D,,3H 7C|QD JS TH,TS QS|6S,"
            "JD 5D 7H 2D|5S 4D,7S|6D 5C 4H",
            *((3, 1, 2, 3), "8H 6H KC 9H 9C 8C", "4C KD", 3),
        ),
        *("KD-3", "KC", "KC KD"),
    ),
    "sent_up": (
        built(
            "TH,7D|QS,8D KC|QD JC,KH JH KS TC|9D,,TS,",
            *((9, 4, 8, 9), "KD QC 5D 6D 9H", "QH JD JS TD", 3),
        ),
        *("TS-F", "9D", "9D TH"),
    ),
    "covered": (
        built(
            "QH|9D,KD,,TD,QS JH QC|TS,6D|9H,KH QD|JC TH",
            *((8, 5, 6, 9), "JS KS 8D 9C", "7D 8H JD 7H KC TC", 3),
        ),
        *("9D-5", "TS", "TS TC"),
    ),
    "pinned": (
        built(
            "JH TC 9H 8C 7H 6S,KD,KC,2D QC|JS TD 9S 8D 7C 6D,QD 8S|9C 8H 7S 6H 5S 4D,4C QH|7D,"
            "9D 5D KH KS QS|4S 3D",
            *((3, 1, 5, 2), "JC", "5C TS 3S JD TH 6C", 3),
        ),
        *("6C-6", "7H", "KC TH"),
    ),
    "out_of_reach": (
        built(
            "6C QS JS|8C,TS,KS|9C,JC 7C|KD,KC,QH|QD,",
            *((5, 9, 10, 5), "JD JH", "8S 9S 7S QC 6S KH TC TD", 3),
        ),
        *("TD-F", "JD", "JD 8C"),
    ),
    "regrouped": (
        built(
            "KS QH JC TD,KD QC JD TS 9H 8S 7D 6S 5D,TH 9S 8H 7C 6D 5S,,,,QS 8D|7S 6H",
            *((5, 1, 3, 2), "QD TC JH 3D 4D KH 7H 4S 5H 8C 2D 3S 9D", "4H 9C JS KC 6C", 3),
        ),
        *("6C-F", "4S", "4S 4H"),
    ),
    "drew_past": (
        vegas(
            built(
                "QC,TC|9S,9D|QS,,TD,JC,JS", (7, 8, 10, 8), "QH QD TS", "KH JD KD KS 8C JH KC 9C", 3
            )
        ),
        *("draw", "9C", "KS QD"),
    ),
}


def test_every_kind_of_reason_has_a_position_here():
    assert REASONS.keys() == TIPS.keys() - {OVERLOOKED, GIVEN_UP}


@pytest.mark.parametrize("kind", REASONS)
def test_a_reason_is_given_where_it_holds_and_not_in_a_near_position(kind):
    state, move, piece, swap = REASONS[kind]
    found = weigh(state, move)
    assert found.better.reason == {"kind": kind, "piece": piece}
    assert str(REVIEW_WORDS.say_reason(state, move, found.better.reason)).endswith(".")
    assert fresh_gap(state, move, found.better.moves, Random(1)) > 0
    first, second = swap.split()
    if move.startswith(second):
        move = first + move[2:]
    near = weigh(swapped(state, first, second), move).better
    assert not (near and near.reason and near.reason["kind"] == kind)


def test_with_few_unseen_cards_a_chance_is_the_exact_share():
    state = position(
        *["KS QH JC TD", "KD QC JD TS 9H 8S 7D 6S 5D", "TH 9S 8H 7C 6D 5S", "", "", ""],
        "QS 8D 4S 9D|7S 6H",
        up=(5, 1, 3, 2),
        stock="QD TC JH 3D 4D KH 7H 5H 8C 2D 3S",
        waste="4H 9C JS KC 6C",
        draw=3,
    )
    unseen = unseen_cards(state)
    layouts = [relabelled(state, dict(zip(unseen, p, strict=True))) for p in permutations(unseen)]
    for move in RULES.legal(state):
        verdicts = [RULES.solver().decide(RULES.apply(at, move), endless()) for at in layouts]
        exact = verdicts.count(Verdict.SOLVABLE) / len(layouts)
        assert weigh(state, move).chance == pytest.approx(exact)


def test_samples_put_each_unseen_card_in_each_place_equally_often():
    orders = sampled(blinded(REASONS["covered"][0]), 4900, seed=1)
    assert orders.shape == (4900, 7)
    for place in orders.T:
        counts = np.unique(place, return_counts=True)[1]
        assert len(counts) == 7
        assert 600 < counts.min() <= counts.max() < 800


def studied(start, moves, budget=None, earlier=None):
    line = list(accumulate(moves, RULES.apply, initial=start))
    return study(RULES, line, moves, moves, budget or endless(), earlier)


@pytest.mark.parametrize("scoring", [None, "vegas"])
def test_swapping_unseen_cards_changes_nothing_before_one_shows(scoring):
    setup, moves = greedy_game(*BLUNDER)
    start, moves = RULES.start({**setup, "scoring": scoring}), moves[:4] if scoring else moves
    first, *_, second = unseen_cards(reduce(RULES.apply, moves, start))
    found = [not_begun(), not_begun()]
    for state, each in zip((start, swapped(start, first, second)), found, strict=True):
        carry_on(RULES, state, moves, each, endless())
    assert found[0] == found[1]
    assert len(set(found[0]["chances"])) > 1


def test_bad_luck_is_no_mistake_and_names_a_card_whose_place_lost_the_game():
    setup, moves = greedy_game(*BAD_LUCK)
    findings = studied(RULES.start(setup), moves)
    assert (lost_at(findings), findings["coaching"]["mistakes"]) == (len(moves), [])
    before, card = RULES.start({**setup, "moves": moves[:-1]}), findings["cause"]["piece"]
    assert card in unseen_cards(before)
    others = (RULES.apply(swapped(before, card, c), moves[-1]) for c in unseen_cards(before))
    assert any(RULES.solver().decide(at, endless()) is Verdict.SOLVABLE for at in others)


def test_a_review_cut_short_goes_on_to_the_same_end():
    # No other test has this deal weighed already.
    setup, moves = greedy_game(seed=51, draw=3, length=12)
    start, ticks = RULES.start(setup), count()
    part = studied(start, moves, Budget(30, lambda: next(ticks)))
    assert 0 < len(part["coaching"]["chances"]) < len(moves)
    assert studied(start, moves, earlier=part)["coaching"] == studied(start, moves)["coaching"]


def test_forced_moves_do_not_raise_the_accuracy():
    state, move, *_ = REASONS["left_buried"]
    accuracies = []
    for moves in ([move], [*["draw"] * 6, move]):
        carry_on(RULES, state, moves, found := not_begun(), endless())
        accuracies.append(found["accuracy"])
    assert accuracies[0] == accuracies[1] < 90


def test_the_command_reviews_each_line_and_names_a_bad_one(tmp_path, capsys):
    setup, moves = greedy_game(*BLUNDER)
    rows = [{"id": "a", **setup, "moves": moves}, setup, {**setup, "moves": ["KS-F"]}]
    (path := tmp_path / "games.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert main(["klondike", "review", str(path), "--seconds", "600"]) == 1
    played, untouched, bad = map(json.loads, capsys.readouterr().out.splitlines())
    (mistake,) = played["mistakes"]
    assert (played["id"], played["lost_at"], mistake["at"]) == ("a", len(moves), len(moves))
    assert len(played["chances"]) == len(moves)
    assert played["chances"][-1] == mistake["chance"] <= mistake["better_chance"] - 0.25
    assert (mistake["better"], "jack of spades" in mistake["reason"]) == (["JS-1"], True)
    assert played["accuracy"] < 75
    assert (untouched["chances"], untouched["lost_at"]) == ([], None)
    assert "Move 1" in bad["error"]


@pytest.mark.parametrize(
    ("up", "draw", "ending"),
    [
        ((8, 10, 10, 9), 1, "its foundation was further from taking it."),
        ((9, 10, 10, 9), 3, "brought other cards within reach."),
        ((9, 10, 10, 9), 1, "waiting in the stock."),
    ],
)
def test_what_a_twin_in_the_stock_had_to_gain_is_said_only_if_it_shows(up, draw, ending):
    stock = "JC JS QC TC TS JD JH" + " 9C" * (up[0] == 8)
    state = built("KH,QS,KD|KS,KC,QD,QH,", up, stock, "", draw)
    said = REVIEW_WORDS.say_reason(state, "QS-1", {"kind": "wrong_twin", "piece": "QC"})
    assert str(said).endswith(ending)
