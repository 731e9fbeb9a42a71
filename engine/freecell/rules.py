"""Which moves are legal, and what they do."""

from collections.abc import Callable

from engine.cards import PARENTS, RANK, RED, SUIT, Card, card_of, name
from engine.contract import Illegal
from engine.freecell.notation import (
    CELL,
    FOUNDATION,
    column_index,
    read_move,
    split,
    to_cell,
    to_column,
    to_foundation,
)
from engine.freecell.state import Column, State, last_run
from engine.text import Text

_OTHER_COLOUR = {
    red: [suit for suit in range(4) if RED[card_of(1, suit)] != red] for red in (True, False)
}


def legal(state: State) -> list[str]:
    """Moves to a foundation, then on to a card, into an empty column, and to a cell."""
    moves = [to_foundation(card) for card in state.uncovered() if state.foundation_takes(card)]
    sizes = dict.fromkeys(state.free, 1)
    for column in state.columns:
        sizes.update((card, size) for size, card in enumerate(reversed(last_run(column)), 1))
    ends = {column[-1]: index for index, column in enumerate(state.columns) if column}
    room = state.room()
    for card, size in sizes.items():
        if size <= room:
            targets = sorted(ends[parent] for parent in PARENTS[card] if parent in ends)
            moves += [to_column(card, index) for index in targets]
    for index, column in enumerate(state.columns):
        if not column:
            moves += [to_column(card, index) for card, size in sizes.items() if size <= room // 2]
    if state.empty_cells:
        moves += [to_cell(card) for card in ends]
    return moves


def apply(state: State, move: str) -> State:
    move = read_move(move)
    if state.won():
        raise Illegal(Text("The game is already won."))
    card, spot = split(move)
    if RANK[card] <= state.foundations[SUIT[card]]:
        raise Illegal(Text("A card can’t come back from its foundation."))
    run = (card, *state.above(card))
    if spot == FOUNDATION:
        _check_foundation(state, run)
    elif spot == CELL:
        _check_cell(state, run)
    else:
        _check_column(state, run, state.columns[int(spot) - 1])
    return play(state, move)


def play(state: State, move: str) -> State:
    """The position after a move that is known to be legal."""
    card, spot = split(move)
    columns, cells, foundations = list(state.columns), list(state.cells), list(state.foundations)
    run: Column = (card,)
    if (source := state.column_of(card)) is None:
        cells[cells.index(card)] = None
    else:
        depth = columns[source].index(card)
        columns[source], run = columns[source][:depth], columns[source][depth:]
    if spot == FOUNDATION:
        foundations[SUIT[card]] += 1
    elif spot == CELL:
        cells[cells.index(None)] = card
    else:
        columns[int(spot) - 1] += run
    return State(tuple(columns), tuple(cells), tuple(foundations))


def is_safe(state: State, card: Card) -> bool:
    """Whether the card's turn has come, and no card that is left needs to lie on it."""
    return state.foundation_takes(card) and (
        RANK[card] <= 2
        or all(state.foundations[suit] >= RANK[card] - 1 for suit in _OTHER_COLOUR[RED[card]])
    )


def safe_moves(state: State) -> list[str]:
    return send_up(state, is_safe)[0]


def settled(state: State) -> State:
    """The position once its safe cards have gone up."""
    return send_up(state, is_safe)[1]


def automatic_finish(state: State) -> list[str]:
    moves, end = send_up(state, State.foundation_takes)
    return moves if end.won() else []


def click(state: State, legal_moves: list[str]) -> dict[str, str]:
    """The move that a click plays for each card.

    Up if that is safe, else on to a card, else up, else into an empty column or a cell.
    """

    def order(move: str) -> int:
        card, spot = split(move)
        if spot == FOUNDATION:
            return 0 if is_safe(state, card) else 2
        return 1 if spot != CELL and state.columns[int(spot) - 1] else 3

    chosen: dict[str, str] = {}
    for move in sorted(legal_moves, key=order):
        if not changes_nothing(state, move):
            chosen.setdefault(move[:2], move)
    return chosen


def changes_nothing(state: State, move: str) -> bool:
    """Whether the move only takes a whole column to an empty one."""
    target = column_index(move)
    return (
        target is not None
        and not state.columns[target]
        and any(column[:1] == (move[:2],) for column in state.columns)
    )


def send_up(state: State, may_go: Callable[[State, Card], bool]) -> tuple[list[str], State]:
    """The moves that send up each card that may go, the lowest first, and where they end."""
    moves = []
    while cards := [card for card in state.uncovered() if may_go(state, card)]:
        moves.append(to_foundation(min(cards, key=lambda card: (RANK[card], SUIT[card]))))
        state = play(state, moves[-1])
    return moves, state


def _check_foundation(state: State, run: Column) -> None:
    if len(run) > 1:
        raise Illegal(Text("Only an uncovered card can go to a foundation."))
    if not state.foundation_takes(run[0]):
        raise Illegal(Text("A foundation rises one rank at a time, from the ace."))


def _check_cell(state: State, run: Column) -> None:
    if run[0] in state.cells:
        raise Illegal(Text("That card is already in a cell."))
    if len(run) > 1:
        raise Illegal(Text("Only an uncovered card can go to a cell."))
    if not state.empty_cells:
        raise Illegal(Text("Every cell is full."))


def _check_column(state: State, run: Column, column: Column) -> None:
    if run[0] in column:
        raise Illegal(Text("That card is already in this column."))
    if last_run(run) != run:
        raise Illegal(Text("Cards move together only if they go down in alternating colours."))
    if column and column[-1] not in PARENTS[run[0]]:
        raise Illegal(
            Text(
                "Columns build down in alternating colours: %(card)s can’t go on %(top)s.",
                card=name(run[0]),
                top=name(column[-1]),
            )
        )
    room = state.room(to_empty_column=not column)
    if len(run) <= room:
        return
    if column:
        raise Illegal(
            Text(
                "Not enough room: that run has %(size)s cards, and you can move %(room)s at a "
                "time. Empty a cell or a column to move more.",
                size=len(run),
                room=room,
            )
        )
    raise Illegal(
        Text(
            "Not enough room: that run has %(size)s cards, and you can move %(room)s at a time "
            "into an empty column.",
            size=len(run),
            room=room,
        )
    )
