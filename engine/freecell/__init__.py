"""FreeCell, with four, three or two cells.

>>> state = RULES.apply(RULES.start({"number": 1}), "6S-C")
>>> view = RULES.view(state)
>>> view["free"], view["can_move"]
(['6S', None, None, None], 4)
"""

from engine.contract import Rules, Solver
from engine.freecell import notation, quick_hint, rules, snapshot, standard, stuck, view
from engine.freecell.deal import numbered_deal, set_up, shuffle
from engine.freecell.review_words import REVIEW_WORDS
from engine.freecell.state import State
from engine.freecell.training import TRAINING
from engine.levels import LEVELS

__all__ = ["RULES", "numbered_deal", "shuffle"]


def _solver() -> Solver[State]:
    from engine.freecell.solver import SOLVER

    return SOLVER


RULES = Rules[State](
    kind="freecell",
    revision=1,
    set_up=set_up,
    read_move=notation.read_move,
    legal=rules.legal,
    apply=rules.apply,
    automatic=rules.automatic_finish,
    click=rules.click,
    view=view.player_view,
    notes=lambda state: {},
    secrets=lambda state: {},
    unseen=lambda state: 0,
    won=State.won,
    stuck=stuck.is_stuck,
    score=lambda state: 0,
    count_moves=lambda state, steps: steps,
    quick_hint=quick_hint.advise,
    dump=snapshot.dump,
    load=snapshot.load,
    solver=_solver,
    play_line=lambda state, line: standard.read_line(state, line).state,
    remarks=standard.remarks,
    trainer=TRAINING,
    teacher=REVIEW_WORDS,
    safe_moves=rules.safe_moves,
    levels=LEVELS,
)
