"""What peg solitaire adds to the command line."""

from engine.command_line import CommandLine, Search
from engine.contract import Answer, Budget, Json
from engine.pegs.state import State


def _shortest(state: State, budget: Budget) -> tuple[Answer, Json]:
    from engine.pegs import solver

    *_, best = solver.shortest(state, budget)
    return best.answer, {"count": best.moves, "proved": best.is_proved}


COMMAND_LINE = CommandLine(
    searches=(
        Search(
            "shortest", "spend the budget on fewer moves, a chain of jumps being one", _shortest
        ),
    ),
    moves_of=lambda rules, setup: list(rules.start(setup).jumps),
)
