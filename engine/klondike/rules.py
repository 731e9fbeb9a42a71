"""Which moves are legal, and what they do."""

from engine.cards import CHILDREN, KING, RANK, SUIT, Card, card_of, name
from engine.contract import Illegal
from engine.klondike import scoring
from engine.klondike.notation import DRAW, read_move, split, to_column, to_foundation
from engine.klondike.state import Column, State
from engine.text import Text

_KINGS = tuple(card_of(KING, suit) for suit in range(4))


def legal(state: State) -> list[str]:
    if state.won():
        return []
    uncovered = [column.cards[-1] for column in state.columns if column.cards]
    uncovered += state.waste[-1:]
    moves = [to_foundation(card) for card in uncovered if state.foundation_takes(card)]
    movable = {card for column in state.columns for card in column.face_up}
    movable.update(state.waste[-1:])
    movable.update(card_of(rank, suit) for suit, rank in enumerate(state.foundations) if rank)
    for index, column in enumerate(state.columns):
        wanted = CHILDREN[column.cards[-1]] if column.cards else _KINGS
        moves += [to_column(card, index) for card in wanted if card in movable]
    if state.can_draw():
        moves.append(DRAW)
    return moves


def apply(state: State, move: str) -> State:
    move = read_move(move)
    if state.won():
        raise Illegal(Text("The game is already won."))
    if move == DRAW:
        return _draw(state)
    card, target = split(move)
    columns, foundations = list(state.columns), list(state.foundations)
    waste, points, worth = state.waste, 0, scoring.points_in(state)
    run: tuple[Card, ...] = (card,)

    if waste and waste[-1] == card:
        waste = waste[:-1]
        points += 0 if target is None else worth.waste_to_column
    elif foundations[SUIT[card]] == RANK[card]:
        foundations[SUIT[card]] -= 1
        points += worth.from_foundation
    else:
        source = column_of(state, card)
        if source is None:
            # One wording for every spot, so that a refusal can't locate an unseen card.
            raise Illegal(Text("That card can’t be played from where it is."))
        cards, hidden = columns[source]
        depth = cards.index(card)
        run = cards[depth:]
        if 0 < depth == hidden:
            hidden -= 1
            points += worth.turn_over
        columns[source] = Column(cards[:depth], hidden)

    if target is None:
        _check_foundation(state, run)
        foundations[SUIT[card]] += 1
        points += worth.to_foundation
    else:
        _check_column(state.columns[target], card)
        columns[target] = Column(columns[target].cards + run, columns[target].hidden)

    return State(
        state.draw,
        tuple(columns),
        tuple(foundations),
        state.stock,
        waste,
        scoring.add(state, points),
        state.unturned,
        state.passes_left,
    )


def column_of(state: State, card: Card) -> int | None:
    """The index of the column where the card lies face up."""
    for index, column in enumerate(state.columns):
        if card in column.face_up:
            return index
    return None


def click(state: State, legal_moves: list[str]) -> dict[str, str]:
    """The move that a click plays for each card: foundation first, then the leftmost column.

    No card fits both an empty and a non-empty column, so the order of `legal` settles it.
    """
    chosen: dict[str, str] = {}
    for move in legal_moves:
        card = move[:2]
        if move != DRAW and state.foundations[SUIT[card]] < RANK[card]:
            chosen.setdefault(card, move)
    return chosen


def automatic_finish(state: State) -> list[str]:
    if state.stock or state.waste or any(column.hidden for column in state.columns):
        return []
    # Columns descend, so the lowest card left is always uncovered.
    left = [card for column in state.columns for card in column.cards]
    return [to_foundation(card) for card in sorted(left, key=lambda card: (RANK[card], card))]


def _draw(state: State) -> State:
    if state.stock:
        stock = state.stock[state.draw :]
        waste = state.waste + state.stock[: state.draw]
        return state._replace(stock=stock, waste=waste, unturned=min(state.unturned, len(stock)))
    if not state.waste:
        raise Illegal(Text("The stock and the waste are both empty."))
    if state.passes_left == 0:
        raise Illegal(Text("No pass is left: the waste can’t be put back."))
    return state._replace(
        stock=state.waste,
        waste=(),
        score=scoring.add(state, scoring.points_in(state).recycle),
        passes_left=None if state.passes_left is None else state.passes_left - 1,
    )


def _check_foundation(state: State, run: tuple[Card, ...]) -> None:
    if len(run) > 1:
        raise Illegal(Text("Only an uncovered card can go to a foundation."))
    if not state.foundation_takes(run[0]):
        raise Illegal(Text("A foundation rises one rank at a time, from the ace."))


def _check_column(column: Column, card: Card) -> None:
    if column.takes(card):
        return
    if not column.cards:
        raise Illegal(Text("Only a king can go to an empty column."))
    raise Illegal(
        Text(
            "Columns build down in alternating colours: %(card)s can’t go on %(top)s.",
            card=name(card),
            top=name(column.cards[-1]),
        )
    )
