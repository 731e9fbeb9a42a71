"""Reasons, found without any search, why a goal is out of reach."""

from engine.pegs.boards import BIT, Pattern, coordinates, pattern_of
from engine.pegs.state import State
from engine.text import Text


def _stripes(slope: int) -> list[Pattern]:
    """The holes of each colour, when the diagonals of one slope take three colours in turn."""
    diagonals = {hole: x + slope * y for hole in BIT for x, y in [coordinates(hole)]}
    return [pattern_of(hole for hole in BIT if diagonals[hole] % 3 == n) for n in range(3)]


# A straight jump touches one hole of each colour, so two holes of any pair of colours.
_COLOUR_PAIRS = [pair for a, b, c in (_stripes(1), _stripes(-1)) for pair in (a | b, b | c)]


def position_class(pegs: Pattern) -> tuple[int, ...]:
    """Four parities that no jump along a row or a column changes."""
    return tuple((pegs & pair).bit_count() % 2 for pair in _COLOUR_PAIRS)


def goals(state: State) -> list[Pattern]:
    """The winning positions that the position class leaves open."""
    winning = [state.target] if state.target else [BIT[hole] for hole in state.board.holes]
    if state.diagonal:
        return winning
    own_class = position_class(state.pegs)
    return [goal for goal in winning if position_class(goal) == own_class]


def telling_slope(state: State) -> int | None:
    """The diagonals, 1 or -1, whose three colours show that the position class rules a goal out.

    Hole (x, y) has the colour (x + slope * y) mod 3.
    """
    if state.pegs.bit_count() <= state.target.bit_count() or goals(state):
        return None
    own = position_class(state.pegs)[:2]
    # Any three parities but equal ones are those of some single peg.
    differs = own != position_class(state.target)[:2] if state.target else own == (0, 0)
    return 1 if differs else -1


def obstacle(state: State) -> Text | None:
    """Why the position can't be won, if its peg count or its class shows it."""
    if state.won():
        return None
    if state.pegs.bit_count() <= state.target.bit_count():
        return Text(
            "The peg count rules it out: every jump removes a peg, so the board must hold more "
            "pegs than the target (board: %(pegs)s, target: %(target)s).",
            pegs=state.pegs.bit_count(),
            target=state.target.bit_count(),
        )
    if goals(state):
        return None
    if state.target:
        return Text(
            "The position class rules it out. Paint the board’s diagonals in three colours and "
            "count the pegs on each: every jump turns all three counts from odd to even, or from "
            "even to odd. That can never lead to the counts of the target."
        )
    return Text(
        "The position class rules it out. Paint the board’s diagonals in three colours and "
        "count the pegs on each: every jump turns all three counts from odd to even, or from "
        "even to odd. That can never lead to the counts of a single peg."
    )
