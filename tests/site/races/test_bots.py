"""Bots at a game with no stock and no quick hints, whose moves can go round in circles."""

from random import Random

import pytest

from engine.contract import Hint
from engine.text import Text
from games.kinds.solving import Bot
from games.races.services import bots
from games.refusals import RequestError
from games.solving import POOL
from tests.site.toy.game import RULES
from tests.site.toy.rules import State

TO_AND_FRO = State((("3S", "2S"), ("3H",)))
A_CHOICE = State((*TO_AND_FRO.columns, ("AS", "4H")))


def actions(state, bot, seed=1):
    def first_legal(state):
        return Hint(RULES.legal(state)[0], Text("This is the next move of a solution."))

    return [step[1] for step in bots.play_out(RULES, state, bot, first_legal, Random(seed))]


def test_a_bot_that_is_led_in_a_circle_resigns(toy):
    assert actions(TO_AND_FRO, Bot(1)) == ["1:1-2", "2:1-1", "resign"]


def test_a_slip_is_any_legal_move(toy):
    firsts = {actions(A_CHOICE, Bot(1, slips=1), seed)[0] for seed in range(20)}
    assert firsts == set(RULES.legal(A_CHOICE)) == {"1:1-2", "1:2-3", "2:1-3"}


def test_with_nothing_to_fall_back_on_a_bot_waits_for_the_solver(toy):
    POOL.warm_kinds.discard(toy.id)
    with pytest.raises(RequestError, match="warming up"):
        bots.script_for(RULES, toy.variants[0].shuffle(Random(1)), "easy", Random(1), None)
