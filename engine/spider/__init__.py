"""Spider, in one, two or four suits.

>>> from random import Random
>>> state = RULES.start(shuffle(Random(1), suits=2))
>>> view = RULES.view(RULES.apply(state, "draw"))
>>> view["draws"], len(view["tableau"][0]["cards"])
(4, 2)
"""

from engine.contract import Rules, Solver
from engine.levels import LEVELS
from engine.spider import notation, quick_hint, rules, seen, snapshot, stuck, view
from engine.spider.deal import set_up, shuffle
from engine.spider.review_words import REVIEW_WORDS
from engine.spider.state import State

__all__ = ["RULES", "shuffle"]


def _solver() -> Solver[State]:
    from engine.spider.solver import SOLVER

    return SOLVER


RULES = Rules[State](
    kind="spider",
    revision=1,
    set_up=set_up,
    read_move=notation.read_move,
    legal=rules.legal,
    apply=rules.apply,
    automatic=lambda state: [],
    click=rules.click,
    view=view.player_view,
    notes=lambda state: {},
    secrets=view.secrets,
    unseen=State.unseen,
    won=State.won,
    stuck=stuck.is_stuck,
    score=State.score,
    count_moves=lambda state, steps: steps,
    quick_hint=quick_hint.advise,
    foresee=seen.apply,
    dump=snapshot.dump,
    load=snapshot.load,
    solver=_solver,
    levels=LEVELS,
    teacher=REVIEW_WORDS,
)
