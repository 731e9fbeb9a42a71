"""Peg solitaire.

>>> state = RULES.start({"start": "63 53 44"})
>>> state = RULES.apply(state, "63/43")
>>> RULES.view(state)["pegs"], RULES.legal(state)
(['43', '44'], ['43/45', '44/42'])
>>> RULES.won(RULES.apply(state, "43/45"))
True
"""

from engine.contract import Rules, Solver
from engine.pegs import notation, rules, snapshot, view
from engine.pegs.setups import normalise, set_up
from engine.pegs.state import State
from engine.pegs.teacher import TEACHER

__all__ = ["RULES", "normalise"]


def _solver() -> Solver[State]:
    from engine.pegs.solver import SOLVER

    return SOLVER


RULES = Rules[State](
    kind="pegs",
    revision=1,
    set_up=set_up,
    read_move=notation.read_jump,
    legal=rules.legal,
    apply=rules.apply,
    automatic=lambda state: [],
    click=rules.click,
    view=view.player_view,
    notes=view.notes,
    secrets=lambda state: {},
    unseen=lambda state: 0,
    won=State.won,
    stuck=rules.is_stuck,
    score=lambda state: len(state.jumps),
    count_moves=lambda state, steps: len(state.line()),
    quick_hint=lambda state: None,
    dump=snapshot.dump,
    load=snapshot.load,
    solver=_solver,
    teacher=TEACHER,
)
