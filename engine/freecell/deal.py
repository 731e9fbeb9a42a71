"""Setups: `{"cells", "tableau"}` or `{"cells", "number"}`.

One that is under way also has `"free"`, the cards in cells, and `"foundations"`.
"""

import re
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from engine.cards import DECK, RANKS, SUITS, Card, read_card, tidy
from engine.contract import Json, Unreadable
from engine.freecell.notation import COLUMNS
from engine.freecell.state import Column, State
from engine.microsoft import LAST_NUMBER, deck_of
from engine.reading.cards import census
from engine.text import Text, excerpt

CELLS = (4, 3, 2)
USUAL_CELLS = 4

HEIGHTS = {word: height for height, rank in enumerate("0" + RANKS) for word in (rank, str(height))}


def shuffle(randomness: Random, cells: int = USUAL_CELLS) -> Json:
    """A new setup. Pass `SystemRandom()` for a deal that nobody can predict."""
    return setup_of(_deal(randomness.sample(DECK, len(DECK)), cells))


def numbered_deal(number: int, cells: int = USUAL_CELLS) -> Json:
    """The setup of one of Microsoft's numbers, with its `tableau`. Raises `Unreadable`."""
    return normalise({"number": number, "cells": cells})


def set_up(setup: Mapping[str, Any]) -> State:
    cells = USUAL_CELLS if setup.get("cells") is None else _whole(setup["cells"])
    if cells is None or cells not in CELLS:
        raise Unreadable(Text("“cells” must be 2, 3 or 4."))
    if setup.get("number") is None:
        return _lay_out(setup, cells)
    number = read_number(setup["number"])
    dealt = _deal(deck_of(number), cells)
    has_cards = not setup.keys().isdisjoint(("tableau", "free", "foundations"))
    if has_cards and _lay_out({"tableau": setup_of(dealt)["tableau"], **setup}, cells) != dealt:
        raise Unreadable(Text("These cards are not those of deal %(number)s.", number=number))
    return dealt


def normalise(setup: Mapping[str, Any]) -> Json:
    """A valid setup as it is stored: with its `tableau`, and without its `moves`."""
    plain = setup_of(set_up(setup))
    if setup.get("number") is None:
        return plain
    return {"number": read_number(setup["number"]), **plain}


def setup_of(state: State) -> Json:
    """The setup that starts from this position. An empty cell before a full one is None."""
    setup = {"cells": len(state.cells), "tableau": [list(column) for column in state.columns]}
    if not state.free and not any(state.foundations):
        return setup
    used = state.cells.index(state.free[-1]) + 1 if state.free else 0
    foundations = dict(zip(SUITS, state.foundations, strict=True))
    return {**setup, "free": list(state.cells[:used]), "foundations": foundations}


def read_number(value: object) -> int:
    number = _whole(value)
    if number is None or not 1 <= number <= LAST_NUMBER:
        raise Unreadable(
            Text(
                "“%(text)s” is not a deal’s number. They run from 1 to %(last)s.",
                text=excerpt(value),
                last=LAST_NUMBER,
            )
        )
    return number


def _whole(value: object) -> int | None:
    found = re.fullmatch(r"([0-9]{1,12})(\.0)?", str(value).strip())
    return int(found[1]) if found else None


def _deal(deck: Sequence[Card], cells: int) -> State:
    columns = tuple(tuple(deck[index :: len(COLUMNS)]) for index in range(len(COLUMNS)))
    return State(columns, (None,) * cells, (0,) * len(SUITS))


def _lay_out(setup: Mapping[str, Any], cells: int) -> State:
    state = State(
        _read_columns(setup.get("tableau")),
        _read_cells(setup.get("free") or [], cells),
        _read_foundations(setup.get("foundations") or {}),
    )
    if wrong := census(state.cards()):
        raise Unreadable(wrong)
    return state


def _read_columns(tableau: object) -> tuple[Column, ...]:
    if not (
        isinstance(tableau, list)
        and len(tableau) == len(COLUMNS)
        and all(isinstance(column, list) for column in tableau)
    ):
        raise Unreadable(Text("“tableau” must be a list of eight columns, each a list of cards."))
    return tuple(tuple(read_card(card) for card in column) for column in tableau)


def _read_cells(free: object, cells: int) -> tuple[Card | None, ...]:
    if not isinstance(free, list) or any(free[cells:]):
        raise Unreadable(Text("“free” must be a list of at most %(cells)s cards.", cells=cells))
    return tuple(read_card(card) if card else None for card in (free + [None] * cells)[:cells])


def _read_foundations(foundations: object) -> tuple[int, ...]:
    if isinstance(foundations, dict):
        given = {tidy(str(suit)): tidy(str(height)) for suit, height in foundations.items()}
        if set(given) <= set(SUITS) and all(height in HEIGHTS for height in given.values()):
            return tuple(HEIGHTS[given.get(suit, "0")] for suit in SUITS)
    raise Unreadable(Text("“foundations” must give each of C, D, H and S a height from 0 to 13."))
