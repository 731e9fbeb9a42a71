"""Short wins, as moves of the real game."""

from functools import reduce

from engine.cards import PARENTS, RANK, SUIT, Card
from engine.contract import Answer, Budget, Verdict
from engine.freecell import rules
from engine.freecell.notation import to_cell, to_column, to_foundation
from engine.freecell.solver.model import CARDS, CELLS, COLUMNS, HOME, NUMBER, parts_of
from engine.freecell.solver.prover import prove
from engine.freecell.solver.search import PAUSED, WON, Path, path_of, run
from engine.freecell.solver.tables import Method, new_search
from engine.freecell.solver.weights import SHORT
from engine.freecell.state import State

WIDEST = 4_000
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
        beam = new_search(state, Method(SHORT, LAYERS * width, width))
        status = run(beam, budget)
        if status == WON:
            path = path_of(beam)
        if status in (WON, PAUSED) or width >= WIDEST:
            return Answer(Verdict.SOLVABLE, line_of(state, path))
        del beam
        width = min(4 * width, WIDEST)


def short_win(state: State, budget: Budget) -> Answer:
    """What `solve` gives in a tenth of the time, which is a move or so longer."""
    return solve(state, budget, QUICK_WIDTH)


def line_of(state: State, path: Path) -> tuple[str, ...]:
    """A search's path replayed through the rules, one card or run at a time.

    Where the site would play by itself, the line plays the same moves in the same order.
    """
    line: list[str] = []
    for step, after in path:
        planned = [] if step is None else _spelled_out(state, step)
        while not state.won():
            planned = [move for move in planned if not _is_up(state, move[:2])]
            moves = (
                rules.automatic_finish(state)
                or rules.safe_moves(state)
                or ([planned.pop(0)] if planned else _owed(state, after))
            )
            if not moves:
                break
            state = reduce(rules.apply, moves, state)
            line += moves
        if state.won():
            break
    return tuple(line)


def _is_up(state: State, card: Card) -> bool:
    return state.foundations[SUIT[card]] >= RANK[card]


def _spelled_out(state: State, step: int) -> list[str]:
    """The search's move, after those that put the cards in its way into cells."""
    number, source, target, cleared = parts_of(step)
    card = CARDS[number]
    if target == CELLS:
        return [to_cell(card)]
    in_the_way = [] if source == CELLS else [card, *state.above(card)]
    while target != HOME and in_the_way[1:] and in_the_way[0] in PARENTS[in_the_way[1]]:
        del in_the_way[0]
    in_the_way = [*in_the_way[1:], *(state.columns[target][-cleared:] if cleared else ())]
    move = to_foundation(card) if target == HOME else to_column(card, target)
    return [*map(to_cell, reversed(in_the_way)), move]


def _owed(state: State, after: list[int]) -> list[str]:
    """The next move, if any, of those that the search then played by itself."""
    for card in state.uncovered():
        if after[HOME] >> NUMBER[card] & 1 and state.foundation_takes(card):
            return [to_foundation(card)]
    for number in sorted(map(NUMBER.__getitem__, state.free), reverse=True):
        for index in range(COLUMNS):
            if after[index] >> number & 1:
                return [to_column(CARDS[number], index)]
    return []
