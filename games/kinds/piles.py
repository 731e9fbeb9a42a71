"""What a card game gives the shared table for the server's first drawing of a board."""

from collections.abc import Sequence
from typing import Literal, NamedTuple


class Pile(NamedTuple):
    id: str
    """As the game's `board.js` and its style sheet call it."""
    role: Literal["stock", "waste", "cell", "foundation", "finished", "column"]
    cards: Sequence[str] = ()
    """Those that are face up, from the bottom."""
    hidden: int = 0
    """How many lie face down under them."""
    suit: str = ""
    """A suit to print on the empty pile."""
    rank: str = ""
    """A rank to print on the empty pile."""
