"""A deal as each program takes it. Only our format holds the draw, the scoring and any moves."""

from engine.contract import Json
from engine.klondike.formats import pysol, shootme
from engine.klondike.formats.base import LAYOUT
from engine.reading.found import SETUP
from engine.reading.layout import SOLVITAIRE, write_solvitaire
from engine.reading.rows import Writer
from engine.text import Text

WRITERS = {
    "pysol": Writer(pysol.BOARD, pysol.write_board),
    "solvitaire": Writer(SOLVITAIRE, write_solvitaire),
    "digits": Writer(Text("Klondike-Solver (156 digits)"), shootme.write_digits),
    "setup": Writer(SETUP, LAYOUT.write_setup),
}


def write_deal(setup: Json, format: str) -> str:
    return WRITERS[format].write(setup)
