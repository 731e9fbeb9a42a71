"""What higher features ask to be told of a game, by its origin. `games.wiring` fills these."""

from collections.abc import Callable
from datetime import datetime

from games.models import Game

ON_START: dict[str, Callable[[Game], None]] = {}
"""Called in the transaction that creates the game, which it may refuse."""

AFTER_END: dict[str, Callable[[Game, datetime | None], object]] = {}
"""Called once the action that ended the game has committed, so that it may take other locks."""
