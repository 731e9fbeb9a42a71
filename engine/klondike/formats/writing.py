"""A deal as each program takes it. Only our format holds the draw, the scoring and any moves."""

from collections.abc import Callable
from typing import NamedTuple

from engine.contract import Json
from engine.klondike.formats import objects, pysol, shootme
from engine.reading.found import SETUP
from engine.text import Text


class Writer(NamedTuple):
    name: Text
    write: Callable[[Json], str]


WRITERS = {
    "pysol": Writer(pysol.BOARD, pysol.write_board),
    "solvitaire": Writer(objects.SOLVITAIRE, objects.write_solvitaire),
    "digits": Writer(Text("Klondike-Solver (156 digits)"), shootme.write_digits),
    "setup": Writer(SETUP, objects.write_setup),
}


def write_deal(setup: Json, format: str) -> str:
    return WRITERS[format].write(setup)
