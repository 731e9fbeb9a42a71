"""The formats that a Klondike deal is read from, in the order that they are tried."""

from collections.abc import Iterator

from engine.klondike.formats import base, objects, pysol, shootme
from engine.reading.found import Found
from engine.reading.rows import Formats, TextFormat, read_setups
from engine.text import Text

FORMATS = Formats(
    texts=(
        TextFormat(pysol.board_length, pysol.read_board),
        TextFormat(pysol.number_length, pysol.read_number),
        TextFormat(shootme.digits_length, shootme.read_digits),
        TextFormat(shootme.game_number_length, shootme.refuse_game_number),
        TextFormat(shootme.layout_length, shootme.read_layout),
    ),
    read_object=objects.read_object,
    is_data=base.is_cards,
    advice=Text(
        "Give JSON, a PySolFC board (Talon:), a PySolFC number (pysol:32001), ShootMe’s 156 digits "
        "or a Klondike-Solver layout."
    ),
)


def read_deals(text: str) -> Iterator[Found]:
    return read_setups(text, "klondike", FORMATS)
