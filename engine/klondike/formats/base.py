"""What the formats share: how Klondike is dealt."""

from engine.klondike.deal import COLUMN_SIZES, STOCK_SIZE
from engine.reading.cards import split_line
from engine.reading.layout import Layout
from engine.text import Text

LAYOUT = Layout(COLUMN_SIZES, Text("seven"), STOCK_SIZE, ("draw", "scoring"), split_line)
