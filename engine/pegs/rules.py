"""Which jumps are legal, and what they do."""

from collections import Counter

from engine.contract import Illegal
from engine.pegs.boards import BIT, holes_of, jumps_of
from engine.pegs.notation import read_jump, split
from engine.pegs.state import State
from engine.text import Text


def legal(state: State) -> list[str]:
    if state.won():
        return []
    pegs = state.pegs
    return [
        name
        for name, (emptied, filled) in jumps_of(state.board, state.diagonal).items()
        if pegs & (emptied | filled) == emptied
    ]


def apply(state: State, move: str) -> State:
    name = read_jump(move)
    if state.won():
        raise Illegal(Text("The puzzle is already solved."))
    jump = jumps_of(state.board, state.diagonal).get(name)
    if jump is None or state.pegs & (jump.emptied | jump.filled) != jump.emptied:
        raise Illegal(_why_not(state, name))
    return state._replace(pegs=state.pegs ^ jump.emptied ^ jump.filled, jumps=(*state.jumps, name))


def is_stuck(state: State) -> bool:
    return not state.won() and not legal(state)


def click(state: State, legal_jumps: list[str]) -> dict[str, str]:
    """The jump of each peg that has exactly one."""
    origins = [split(jump)[0] for jump in legal_jumps]
    choices = Counter(origins)
    return {peg: jump for peg, jump in zip(origins, legal_jumps, strict=True) if choices[peg] == 1}


def _why_not(state: State, name: str) -> Text:
    origin, landing = split(name)
    for hole in (origin, landing):
        if hole not in state.board.holes:
            return Text("There is no hole %(hole)s on this board.", hole=hole)
    if not state.pegs & BIT[origin]:
        return Text("There is no peg in %(hole)s.", hole=origin)
    jump = jumps_of(state.board, True).get(name)
    if jump is None:
        return Text("A peg jumps in a straight line, over one peg, into the hole just behind it.")
    if name not in jumps_of(state.board, state.diagonal):
        return Text("Diagonal jumps aren’t allowed in this puzzle.")
    if state.pegs & jump.filled:
        return Text("A peg can only land in an empty hole, and %(hole)s is taken.", hole=landing)
    (over,) = holes_of(jump.emptied ^ BIT[origin])
    return Text("There is no peg in %(hole)s to jump over.", hole=over)
