"""The formats that a Klondike deal is read from, in the order that they are tried."""

from collections.abc import Iterator

from engine.klondike.formats import pysol, shootme
from engine.klondike.formats.base import LAYOUT
from engine.reading.cards import is_cards
from engine.reading.found import Found
from engine.reading.rows import Formats, TextFormat, one_line, read_setups
from engine.text import Text

_NUMBER = Text("PySolFC deal number")
FORMATS = Formats(
    texts=(
        TextFormat(pysol.BOARD, pysol.board_length, pysol.read_board),
        TextFormat(_NUMBER, one_line(pysol.NUMBERED), pysol.read_number, pysol.number_remarks),
        TextFormat(Text("ShootMe’s 156 digits"), shootme.digits_length, shootme.read_digits),
        TextFormat(Text("Game number"), one_line(shootme.GAME_NUMBER), shootme.refuse_game_number),
        TextFormat(Text("Klondike-Solver layout"), shootme.layout_length, shootme.read_layout),
    ),
    read_object=LAYOUT.read_object,
    fillers=(pysol.EMPTY_FOUNDATIONS, shootme.LAYOUT_FOOTER),
    is_data=lambda text: is_cards(text) or text.lower().startswith("foundations:"),
    advice=Text(
        "Give JSON, a PySolFC board (Talon:), a PySolFC number (pysol:32001), ShootMe’s 156 digits "
        "or a Klondike-Solver layout."
    ),
)


def read_deals(text: str) -> Iterator[Found]:
    return read_setups(text, "klondike", FORMATS)
