"""Short wins, as moves of the real game."""

from engine.contract import Answer, Budget, Verdict
from engine.freecell import rules
from engine.freecell.notation import to_cell, to_column, to_foundation
from engine.freecell.solver.model import CARDS, CELLS, HOME, NUMBER, layout_of, parts_of
from engine.freecell.solver.prover import prove
from engine.freecell.solver.search import PAUSED, WON, Path, new_search, path_of, run
from engine.freecell.solver.weights import SHORT
from engine.freecell.state import State

WIDEST = 2_500
"""Its tables fit the memory that any job may take."""
QUICK_WIDTH = 400
LAYERS = 100


def solve(state: State, budget: Budget, width: int = WIDEST) -> Answer:
    """The verdict, with the win that a beam of this width finds, or else a wider one.

    The work grows with the width. The answer rests on nothing else, unless the budget ends first.
    """
    verdict, proof = prove(state, budget)
    if proof is None:
        return Answer(verdict)
    path = path_of(proof)
    del proof
    while True:
        beam = new_search(layout_of(state), len(state.cells), SHORT, LAYERS * width, width)
        status = run(beam, budget)
        if status == WON:
            path = min(path_of(beam), path, key=_moves_not_up)
        if status in (WON, PAUSED) or width >= WIDEST:
            return Answer(Verdict.SOLVABLE, line_of(state, path))
        del beam
        width = min(4 * width, WIDEST)


def short_win(state: State, budget: Budget) -> Answer:
    """What `solve` gives in a sixth of the time, which is a move or so longer."""
    return solve(state, budget, QUICK_WIDTH)


def _moves_not_up(path: Path) -> int:
    return sum(move is not None and parts_of(move)[2] != HOME for move, _ in path)


def line_of(state: State, path: Path) -> tuple[str, ...]:
    """A search's path replayed through the rules, with the cards that go up between its moves.

    Where the site would play by itself, the line plays the same moves in the same order.
    """
    line: list[str] = []
    for step, home in path:
        moves = [] if step is None else [_written(step)]
        while not state.won():
            for move in moves:
                state = rules.apply(state, move)
            line += moves
            moves = rules.automatic_finish(state) or rules.safe_moves(state) or _owed(state, home)
            if not moves:
                break
    return tuple(line)


def _owed(state: State, home: int) -> list[str]:
    """A card that the search has sent up, and that can follow it now."""
    cards = (card for card in state.uncovered() if home >> NUMBER[card] & 1)
    return [to_foundation(card) for card in cards if state.foundation_takes(card)][:1]


def _written(move: int) -> str:
    number, _, target = parts_of(move)
    card = CARDS[number]
    if target == HOME:
        return to_foundation(card)
    return to_cell(card) if target == CELLS else to_column(card, target)
