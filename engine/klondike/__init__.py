"""Klondike.

>>> from random import Random
>>> state = RULES.start(shuffle(Random(1), draw=3))
>>> view = RULES.view(RULES.apply(state, "draw"))
>>> view["stock"], len(view["waste"])
(21, 3)
"""

from engine.contract import Rules, Solver
from engine.klondike import notation, quick_hint, rules, safe, snapshot, stuck, view
from engine.klondike.deal import set_up, shuffle
from engine.klondike.review_words import REVIEW_WORDS
from engine.klondike.state import State
from engine.klondike.training import TRAINING
from engine.levels import LEVELS

__all__ = ["RULES", "shuffle"]


def _solver() -> Solver[State]:
    from engine.klondike.solver import SOLVER

    return SOLVER


RULES = Rules[State](
    kind="klondike",
    revision=1,
    set_up=set_up,
    read_move=notation.read_move,
    legal=rules.legal,
    apply=rules.apply,
    automatic=rules.automatic_finish,
    click=rules.click,
    view=view.player_view,
    notes=view.notes,
    secrets=view.secrets,
    unseen=State.unseen,
    won=State.won,
    stuck=stuck.is_stuck,
    score=lambda state: state.score,
    count_moves=lambda state, steps: steps,
    quick_hint=quick_hint.advise,
    dump=snapshot.dump,
    load=snapshot.load,
    solver=_solver,
    trainer=TRAINING,
    safe_moves=safe.safe_moves,
    levels=LEVELS,
    teacher=REVIEW_WORDS,
)
