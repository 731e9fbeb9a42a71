"""Why a move lost the win.

A win that starts with another move is played again after it. The first of its moves that can no
longer be made shows what the losing move took away.
"""

from collections.abc import Sequence

from engine.cards import RANK, SUIT, Card
from engine.contract import Reason
from engine.freecell import rules
from engine.freecell.notation import CELL, FOUNDATION, split, to_column
from engine.freecell.purposes import lands_on
from engine.freecell.state import State

NO_WAY_OUT = "no_way_out"
CELL_NEEDED = "cell_needed"
EMPTY_COLUMN = "empty_column"
ROOM = "room"
SENT_UP = "sent_up"
BURIED = "buried"
PLACE_TAKEN = "place_taken"
PLACE_REMOVED = "place_removed"
MOST_POSITIONS = 2000


def why_it_lost(state: State, move: str, saving: Sequence[str]) -> Reason | None:
    card, spot = split(move)
    after = rules.play(state, move)
    if spot == CELL and _never_leaves_its_cell(after, card):
        return Reason(kind=NO_WAY_OUT, piece=card)
    model = state
    for step in saving:
        if not _is_done(model, step, after):
            if not (same := _same_move(model, step, after)):
                return _obstacle(state, move, model, step, after)
            after = rules.play(after, same)
        model = rules.play(model, step)
    return None


def _never_leaves_its_cell(state: State, card: Card) -> bool:
    """True only once every line of play has been followed."""
    seen, pending = {state.shape()}, [state]
    while pending and len(seen) <= MOST_POSITIONS:
        position = pending.pop()
        for move in rules.legal(position):
            if split(move)[0] == card:
                return False
            after = rules.play(position, move)
            if after.shape() not in seen:
                seen.add(after.shape())
                pending.append(after)
    return not pending


def _is_up(state: State, card: Card) -> bool:
    return RANK[card] <= state.foundations[SUIT[card]]


def _is_done(model: State, step: str, state: State) -> bool:
    """Whether the card is already where the step, played in `model`, would take it."""
    card, spot = split(step)
    if _is_up(state, card) or (spot == CELL and card in state.cells):
        return True
    top = lands_on(model, step)
    if top:
        return state.above(top)[:1] == (card,)
    return spot not in (CELL, FOUNDATION) and (card,) in (column[:1] for column in state.columns)


def _same_move(model: State, step: str, state: State) -> str | None:
    """The step in another position, where the card that it builds on may lie elsewhere."""
    card, spot = split(step)
    if spot not in (CELL, FOUNDATION):
        top = lands_on(model, step)
        ends = [column[-1] if column else None for column in state.columns]
        if top not in ends:
            return None
        step = to_column(card, ends.index(top))
    return step if step in rules.legal(state) else None


def _obstacle(start: State, move: str, model: State, step: str, state: State) -> Reason | None:
    """What the losing `move` did that stops a `step`, which is legal in `model`, in `state`."""
    moved, spot = split(move)
    card, top = split(step)[0], lands_on(model, step)
    if spot == FOUNDATION:
        return Reason(kind=SENT_UP, piece=card) if top == moved else None
    if moved in state.above(card) and moved not in model.above(card):
        return Reason(kind=BURIED, piece=card)
    if top and top == lands_on(start, move) and moved in state.above(top):
        return Reason(kind=PLACE_TAKEN, piece=card)
    if spot == CELL and top == moved and moved in state.cells:
        return Reason(kind=PLACE_REMOVED, piece=card)
    # From here on the move must still hold the cell or the column that it took.
    holds_cell = spot == CELL and moved in state.cells and moved not in model.cells
    holds_column = (
        spot != CELL and not lands_on(start, move) and state.empty_columns < model.empty_columns
    )
    if holds_cell and split(step)[1] == CELL and not state.empty_cells:
        return Reason(kind=CELL_NEEDED, piece=card)
    is_into_empty = not top and split(step)[1] not in (CELL, FOUNDATION)
    if holds_column and is_into_empty and not state.empty_columns:
        return Reason(kind=EMPTY_COLUMN, piece=card)
    size = 1 + len(state.above(card))
    if (holds_cell or holds_column) and size > state.room(
        is_into_empty and state.empty_columns > 0
    ):
        return Reason(kind=ROOM, piece=card)
    return None
