"""Which moves are legal, and what they do."""

from collections.abc import Iterator

from engine.cards import KING, RANK, name
from engine.contract import Illegal
from engine.spider.notation import DRAW, Move, read_move, split
from engine.spider.state import COLUMNS, Column, State, joins
from engine.text import Text


def card_moves(state: State) -> Iterator[Move]:
    """Every legal move but the draw."""
    ranks = [RANK[cards[-1]] if len(cards) > hidden else 0 for cards, hidden in state.columns]
    for source, column in enumerate(state.columns):
        movable = column.movable
        for target, other in enumerate(state.columns):
            if not other.cards:
                yield from (Move(source, size, target) for size in range(1, movable + 1))
            elif 0 < (size := ranks[target] - ranks[source]) <= movable:
                yield Move(source, size, target)


def legal(state: State) -> list[str]:
    return [*map(str, card_moves(state)), *([DRAW] if state.can_draw() else [])]


def apply(state: State, move: str) -> State:
    move = read_move(move)
    if state.won():
        raise Illegal(Text("The game is already won."))
    if move == DRAW:
        return _draw(state)
    parts = split(move)
    _check(state, parts)
    return play(state, parts)


def play(state: State, move: Move) -> State:
    """The position after a move that `card_moves` gave. It checks nothing."""
    columns = list(state.columns)
    columns[move.target] = columns[move.target].plus(columns[move.source].cards[-move.size :])
    columns[move.source] = columns[move.source].less(move.size)
    return _settled(state, columns, [move.target])


def click(state: State, legal_moves: list[str]) -> dict[str, str]:
    """The move that a click plays for each run, by its `Move.piece`.

    It goes to its own suit (the longest run first), else to another suit (the shortest run
    first, which covers least), else to an empty column. The leftmost column settles a tie.
    """

    def preference(move: Move) -> tuple[int, int]:
        target = state.columns[move.target]
        if not target.cards:
            return 2, 0
        if joins(state.columns[move.source].cards[-move.size], target.cards[-1]):
            return 0, -target.movable
        return 1, target.movable

    chosen: dict[str, str] = {}
    for move in sorted((split(text) for text in legal_moves if text != DRAW), key=preference):
        chosen.setdefault(move.piece, str(move))
    return chosen


def _draw(state: State) -> State:
    if not state.stock:
        raise Illegal(Text("The stock is empty."))
    if not state.can_draw():
        raise Illegal(
            Text(
                "Column %(number)s is empty. Put a card in it before you draw.",
                number=state.empty_columns()[0] + 1,
            )
        )
    dealt = zip(state.columns, state.stock[:COLUMNS], strict=True)
    columns = [column.plus((card,)) for column, card in dealt]
    return _settled(state._replace(stock=state.stock[COLUMNS:]), columns, list(range(COLUMNS)))


def _settled(state: State, columns: list[Column], grown: list[int]) -> State:
    """The next position, once any whole run has left the columns that have just grown."""
    finished = state.finished
    for index in grown:
        if columns[index].ends_in_whole_run:
            finished += columns[index].cards[-1][1]
            columns[index] = columns[index].less(KING)
    return State(state.suits, tuple(columns), state.stock, finished, state.played + 1)


def _check(state: State, move: Move) -> None:
    source, target = state.columns[move.source], state.columns[move.target]
    if move.source == move.target:
        raise Illegal(Text("Those cards are already in that column."))
    if move.size > len(source.face_up):
        raise Illegal(
            Text("Column %(number)s doesn’t have that many cards face up.", number=move.source + 1)
        )
    if move.size > source.movable:
        raise Illegal(Text("Cards move together only if they run down in one suit."))
    if target.cards and not target.face_up:
        raise Illegal(Text("That card is still face down."))
    if not target.takes(card := source.cards[-move.size]):
        raise Illegal(
            Text(
                "A card goes on the next rank up: %(card)s can’t go on %(top)s.",
                card=name(card),
                top=name(target.cards[-1]),
            )
        )
