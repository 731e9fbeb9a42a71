"""A deal in each format. Only ours holds the draw, the scoring and any moves."""

from collections.abc import Callable
from typing import NamedTuple

from engine.contract import Json
from engine.klondike.formats import base, objects, pysol, shootme
from engine.text import Text


class Writer(NamedTuple):
    name: Text
    write: Callable[[Json], str]


WRITERS = {
    "pysol": Writer(base.PYSOL, pysol.write_board),
    "solvitaire": Writer(base.SOLVITAIRE, objects.write_solvitaire),
    "digits": Writer(base.DIGITS, shootme.write_digits),
    "layout": Writer(base.LAYOUT, shootme.write_layout),
    "setup": Writer(base.SETUP, objects.write_setup),
}


def write_deal(setup: Json, format: str) -> str:
    return WRITERS[format].write(setup)
