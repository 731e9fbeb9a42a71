"""Moves as text: `9H-3` to a column, `9H-C` to a cell, `9H-F` to its foundation."""

from engine.cards import DECK, Card, tidy
from engine.contract import Unreadable
from engine.text import Text, excerpt

CELL = "C"
FOUNDATION = "F"
COLUMNS = "12345678"

_MOVES = frozenset(f"{card}-{spot}" for card in DECK for spot in COLUMNS + CELL + FOUNDATION)


def read_move(text: str) -> str:
    move = text if text in _MOVES else tidy(text)
    if move not in _MOVES:
        raise Unreadable(
            Text(
                "“%(text)s” is not a move. Write a card and a column from 1 to 8, C for a cell "
                "or F for its foundation, like 9H-3.",
                text=excerpt(text),
            )
        )
    return move


def to_column(card: Card, index: int) -> str:
    return f"{card}-{COLUMNS[index]}"


def to_cell(card: Card) -> str:
    return f"{card}-{CELL}"


def to_foundation(card: Card) -> str:
    return f"{card}-{FOUNDATION}"


def split(move: str) -> tuple[Card, str]:
    """The card of a well-written move, and where it goes: `CELL`, `FOUNDATION` or a column."""
    return move[:2], move[3]


def column_index(move: str) -> int | None:
    """The index of the column that a well-written move goes to, if it goes to one."""
    return COLUMNS.index(move[3]) if move[3] in COLUMNS else None
