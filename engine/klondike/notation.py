"""Cards and moves as text: `9H`, `draw`, `9H-3`, `AS-F`."""

from engine.cards import DECK, Card, tidy
from engine.contract import Unreadable
from engine.text import Text, excerpt

DRAW = "draw"
FOUNDATION = "F"
COLUMNS = "1234567"

_MOVES = frozenset(f"{card}-{spot}" for card in DECK for spot in COLUMNS + FOUNDATION)


def read_move(text: str) -> str:
    move = tidy(text)
    if move in _MOVES:
        return move
    if move == DRAW.upper():
        return DRAW
    raise Unreadable(
        Text(
            "“%(text)s” is not a move. Write draw, or a card and a column from 1 to 7, "
            "or F for its foundation.",
            text=excerpt(text),
        )
    )


def to_column(card: Card, index: int) -> str:
    return f"{card}-{COLUMNS[index]}"


def to_foundation(card: Card) -> str:
    return f"{card}-{FOUNDATION}"


def split(move: str) -> tuple[Card, int | None]:
    """The card of a well-written card move, and the index of its column (None: foundation)."""
    return move[:2], None if move[3] == FOUNDATION else int(move[3]) - 1
