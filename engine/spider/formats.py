"""Deals as we and other programs write them. The format is recognised from the content.

>>> from random import Random
>>> from engine.spider import shuffle
>>> setup = shuffle(Random(1), suits=2)
>>> [deal.setup == setup for deal in read_deals(WRITERS["columns"].write(setup))]
[True]
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.cards import RANKS, Card, unpack
from engine.contract import Json
from engine.documents import Line
from engine.reading.cards import Pile, card_in, is_cards, words_in
from engine.reading.found import SETUP, Fault, Found
from engine.reading.layout import (
    SOLVITAIRE,
    Layout,
    check_face_down,
    has_small_suit,
    write_columns,
    write_solvitaire,
)
from engine.reading.rows import Formats, TextFormat, Writer, one_line, read_setups
from engine.spider.deal import COLUMN_SIZES, STOCK_SIZE, SUITS_IN_PLAY
from engine.spider.notation import split_line
from engine.spider.state import COLUMNS, RUNS
from engine.text import Text

BY_COLUMNS = Text("Text, by columns")
IN_A_ROW = Text("104 cards in a row")

_LEAD = r"""[\s>|"']*"""
"""What a quoted post, a table or a spreadsheet puts at the start of a line."""
_STOCK = re.compile(_LEAD + r"(?:stock|talon|deck|pioche)\b[\s:=,;]*", re.IGNORECASE)
_COLUMN = re.compile(_LEAD + r"(?:(?:col(?:umn|onne)?|pile)\s*)?(\d{1,2})\s*[:.)]", re.IGNORECASE)
_CARD = re.compile(r"""<\s*+[^\s<>]*\s*>|[^\s,;:"'|]+""")
_ROW = re.compile(r"(?:[2-9TJQKA][CDHS]){60,}$", re.IGNORECASE)


def _deck_for(cards: Sequence[Card]) -> list[Card]:
    """The deck of one, two or four suits that the cards come nearest to."""
    suits = [suit for suit, _ in Counter([*(card[1] for card in cards), *"SHDC"]).most_common()]
    given = Counter(cards)
    decks: Iterator[list[Card]] = (
        [rank + suit for suit in suits[:count] for rank in RANKS] * (RUNS // count)
        for count in SUITS_IN_PLAY
    )
    return max(decks, key=lambda deck: (given & Counter(deck)).total())


_LAYOUT = Layout(COLUMN_SIZES, Text("ten"), STOCK_SIZE, ("suits",), split_line, _deck_for)


def _with_suits(deal: Json) -> Json:
    """A whole deal, with the number of its suits unless it states one."""
    cards = (card for pile in (*deal["tableau"], deal["stock"]) for card in pile)
    return deal | {"suits": deal.get("suits") or len({card[1] for card in cards})}


def _read_object(value: Json, source: Sequence[Line]) -> Found:
    found = _LAYOUT.read_object(value, source)
    return found if found.fault else replace(found, setup=_with_suits(found.setup))


def _unlabelled(text: str) -> str:
    label = _STOCK.match(text) or _COLUMN.match(text)
    return text[label.end() if label else 0 :].replace("|", " ").lstrip("> ")


def _is_pile(text: str) -> bool:
    """Whether it is a column or a part of the stock, even one with a slip in it."""
    words = words_in(_unlabelled(text)[:1000])
    is_stock = bool(_STOCK.match(text)) and (not words or bool(card_in(words[0])))
    return not text.startswith(("{", "[")) and (is_stock or is_cards(_unlabelled(text)))


def _piles(lines: Sequence[Line]) -> tuple[list[Pile], list[Pile]]:
    """The columns of the first deal in these lines, and the lines of its stock."""
    columns: list[Pile] = []
    stock: list[Pile] = []
    for number, text in lines:
        pile = Pile(number, _CARD.findall(_unlabelled(text)))
        is_short = sum(len(part.cards) for part in stock) < STOCK_SIZE
        is_column_sized = len(pile.cards) <= max(COLUMN_SIZES) + 1
        if not _is_pile(text) or (stock and _STOCK.match(text)):
            break
        is_stock = not is_column_sized or len(columns) == COLUMNS
        if _STOCK.match(text) or (is_short and is_stock and (stock or len(columns) == COLUMNS)):
            stock.append(pile)
        elif len(columns) < COLUMNS:
            columns.append(pile)
        else:
            break
    return columns, stock


def _read_columns(lines: Sequence[Line]) -> Json:
    columns, parts = _piles(lines)
    if columns and len(columns[0].cards) == COLUMNS:
        raise Fault(columns[0].line, Text("This looks like a row. Write one column on each line."))
    if not parts:
        reason = Text("The stock is missing. Give its 50 cards on a line that begins “Stock:”.")
        raise Fault(lines[-1].number, reason)
    texts = dict(lines)
    for number, pile in enumerate(columns, 1):
        if (label := _COLUMN.match(texts[pile.line])) and int(label[1]) != number:
            raise Fault(pile.line, Text("Column %(number)s should come here.", number=number))
    stock = Pile(parts[0].line, [card for part in parts for card in part.cards])
    deal = _LAYOUT.whole_deal([pile.bare() for pile in columns], stock.bare(), lines)
    check_face_down(columns, lambda word: word.startswith("<") or has_small_suit(word))
    return _with_suits(deal)


def _write_columns(deal: Json) -> str:
    return "\n".join([*write_columns(deal), "Stock: " + " ".join(deal["stock"])])


def _read_row(lines: Sequence[Line]) -> Json:
    ((number, text),) = lines
    cards = iter(unpack(text))
    columns = [Pile(number, [next(cards) for _ in range(size)]) for size in COLUMN_SIZES]
    return _with_suits(_LAYOUT.whole_deal(columns, Pile(number, list(cards)), lines))


def write_row(deal: Json) -> str:
    return "".join(card for pile in (*deal["tableau"], deal["stock"]) for card in pile)


FORMATS = Formats(
    texts=(
        TextFormat(IN_A_ROW, one_line(_ROW), _read_row),
        TextFormat(BY_COLUMNS, lambda lines: sum(map(len, _piles(lines))), _read_columns),
    ),
    read_object=_read_object,
    advice=Text("Give JSON, or a line of cards for each of the ten columns and one for the stock."),
)
WRITERS = {
    "columns": Writer(BY_COLUMNS, _write_columns),
    "solvitaire": Writer(SOLVITAIRE, write_solvitaire),
    "setup": Writer(SETUP, _LAYOUT.write_setup),
}


def read_deals(text: str) -> Iterator[Found]:
    return read_setups(text, "spider", FORMATS)
