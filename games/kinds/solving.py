"""How long a game's solver may think, and how its bots play."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from games import limits


class Budgets(NamedTuple):
    """Seconds for each kind of job."""

    hint: float = limits.HINT_SECONDS
    """Also for judging a training move."""
    check: float = limits.CHECK_SECONDS
    search: float = 2.0
    """For finding one winnable deal."""
    shuffle: float = 0.25
    """The part of a search that one shuffle may take."""
    verdict: float = 2.0
    """On the deal of a lost game, or on a number. Also for finding a par."""
    bot: float = 3.0
    """For a bot's whole game."""


class Bot(NamedTuple):
    """How a bot plays: by the quick hints, or by the solver's if it looks ahead."""

    seconds: float
    """The median time over a move."""
    looks_ahead: bool = True
    slips: float = 0
    """How often it overlooks the move that it would make."""
    slip: Callable[[Random, list[str]], str] = Random.choice
    """Which of the legal moves it plays then."""
    plan: Callable[[Any, Random], Sequence[str]] | None = None
    """In place of the solver's hints: its whole game, won or given up, if nothing is hidden."""
    sends_safe_cards: bool = False
    """Whether those go up after its moves, and take it no time."""


class Bots(NamedTuple):
    """A game's bots, one for each `Strength`."""

    easy: Bot = Bot(5.5, slips=0.1)
    medium: Bot = Bot(2.6, slips=0.02)
    hard: Bot = Bot(1.3)
