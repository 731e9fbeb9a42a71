"""Peg solitaire.

>>> state = RULES.start({"start": "63 53 44"})
>>> state = RULES.apply(state, "63/43")
>>> RULES.view(state)["pegs"], RULES.legal(state)
(['43', '44'], ['43/45', '44/42'])
>>> RULES.won(RULES.apply(state, "43/45"))
True
"""

from collections.abc import Mapping
from typing import Any

from engine.contract import Rules, Solver
from engine.pegs import lines, notation, rules, snapshot, view
from engine.pegs.review_words import REVIEW_WORDS
from engine.pegs.setups import drawing_remarks, normalise, set_up
from engine.pegs.state import State
from engine.text import Text

__all__ = ["RULES", "normalise"]


def _solver() -> Solver[State]:
    from engine.pegs.solver import SOLVER

    return SOLVER


def _remarks(setup: Mapping[str, Any]) -> list[Text]:
    remark = lines.read(set_up(setup), setup.get("moves") or "").remark
    return [*drawing_remarks(setup), *([remark] if remark else [])]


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
    teacher=REVIEW_WORDS,
    play_line=lines.play,
    remarks=_remarks,
)
