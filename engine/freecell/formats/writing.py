"""A deal as each program takes it. Only our format holds the number of cells."""

import json
from itertools import zip_longest

from engine.cards import RANKS, SUITS
from engine.contract import Json
from engine.freecell.deal import normalise, set_up
from engine.freecell.formats.boards import GAP
from engine.freecell.formats.reading import BOARD, MOVES, ROWS
from engine.freecell.standard import read_line, write_line
from engine.freecell.state import State
from engine.reading.found import SETUP
from engine.reading.rows import Writer

MOVES_A_LINE = 10


def write_board(setup: Json) -> str:
    state = set_up(setup)
    headings = _headings(state)
    mark = [":"] if headings or state.empty_columns else []
    return "\n".join([*headings, *(" ".join([*mark, *column]) for column in state.columns)])


def write_rows(setup: Json) -> str:
    state = set_up(setup)
    rows = [" ".join(row) for row in zip_longest(*state.columns, fillvalue=GAP)]
    if state.is_as_dealt():
        rows[-1] = rows[-1].rstrip(" -")
    return "\n".join([*_headings(state), *rows])


def write_game(setup: Json) -> str:
    """The deal's number, or else its board, and under it the moves."""
    state = set_up(setup)
    steps = write_line(state, read_line(state, setup.get("moves") or []).moves)
    lines = [" ".join(steps[n : n + MOVES_A_LINE]) for n in range(0, len(steps), MOVES_A_LINE)]
    deal = f"Game {setup['number']}" if setup.get("number") else write_board(setup)
    return "\n".join([deal, *([f"Moves: {lines[0]}"] if len(steps) == 1 else lines)])


def write_setup(setup: Json) -> str:
    return json.dumps(normalise(setup) | ({"moves": setup["moves"]} if setup.get("moves") else {}))


def _headings(state: State) -> list[str]:
    if not state.free and not any(state.foundations):
        return []
    heights = dict(zip(SUITS, state.foundations, strict=True))
    return [
        "Foundations: " + " ".join(f"{suit}-{('0' + RANKS)[heights[suit]]}" for suit in "HCDS"),
        "Freecells: " + " ".join(card or "-" for card in state.cells),
    ]


WRITERS = {
    "board": Writer(BOARD, write_board),
    "rows": Writer(ROWS, write_rows),
    "standard": Writer(MOVES, write_game),
    "setup": Writer(SETUP, write_setup),
}


def write_deal(setup: Json, format: str) -> str:
    return WRITERS[format].write(setup)
