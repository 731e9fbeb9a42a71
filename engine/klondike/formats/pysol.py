"""PySolFC's boards, which fc-solve shares, and its numbered deals."""

import re
from collections.abc import Sequence
from itertools import takewhile
from random import Random

from engine.cards import RANKS, Card
from engine.contract import Json
from engine.documents import Line
from engine.klondike.deal import COLUMN_SIZES
from engine.klondike.formats.base import LAYOUT
from engine.microsoft import deck_of
from engine.reading.cards import Pile, is_cards, words_in
from engine.reading.found import UNDER_WAY, Fault
from engine.reading.layout import check_face_down, write_columns
from engine.text import Text

BOARD = Text("PySolFC board")
EMPTY_FOUNDATIONS = r"found(?:ation)?s\s*:(?:\s*[cdhs]-0)*"

_TALON = re.compile(r"talon\s*:", re.IGNORECASE)
_PREFIX = r"pysol(?:fc)?\s*:\s*+"
# A title may start with the program's name too, but goes on with several words.
NUMBERED = re.compile(_PREFIX + r"(?:\S+$|(?:ms)?[\s#-]*\d)|\d{1,20}$", re.IGNORECASE)
_NUMBER = re.compile(_PREFIX + r"(ms)?[\s#]*([0-9]{1,20})", re.IGNORECASE)
_CARD = re.compile(r"<\s*+[^\s<>]*\s*>|[^\s,;:]+")
_FIRST_TWISTED = 32_000
_MS_LIMIT = 2**31
_DISPUTED = Text("This is PySolFC’s own deal 32000. For that of pysol_cards, write pysol:ms32000.")


def board_length(lines: Sequence[Line]) -> int:
    if not _TALON.match(lines[0].text):
        return 0
    return 1 + len(list(takewhile(_is_column, lines[1:][: len(COLUMN_SIZES)])))


def _is_column(line: Line) -> bool:
    """Whether it is a column, even one with a slip in it."""
    text = line.text
    if _TALON.match(text) or text.startswith(("{", "[")):
        return False
    return "<" in text or is_cards(text) or all(len(w) <= 3 for w in words_in(text))


def read_board(lines: Sequence[Line]) -> Json:
    """The talon's line, then one for each column. Cards before a `==>` would be the waste."""
    talon, *rest = lines
    waste, _, cards = talon.text.partition(":")[2].rpartition("==>")
    if waste.strip():
        raise Fault(talon.number, UNDER_WAY)
    stock = Pile(talon.number, _CARD.findall(cards.removesuffix("<==")))
    columns = [Pile(number, _CARD.findall(text)) for number, text in rest]
    deal = LAYOUT.whole_deal([pile.bare() for pile in columns], stock.bare(), lines)
    check_face_down(columns, lambda word: word.startswith("<"))
    return deal


def write_board(deal: Json) -> str:
    return "\n".join(["Talon: " + " ".join(deal["stock"]), *write_columns(deal)])


def read_number(lines: Sequence[Line]) -> Json:
    (line,) = lines
    if line.text.isdigit():
        reason = Text("If this is a PySolFC deal number, write pysol:%(number)s.", number=line.text)
        raise Fault(line.number, reason)
    if not (match := _NUMBER.fullmatch(line.text)):
        reason = Text("Write a number of up to 20 digits, as in pysol:32001 or pysol:ms1.")
        raise Fault(line.number, reason)
    is_ms, number = bool(match[1]), int(match[2])
    if is_ms and number >= _MS_LIMIT:
        raise Fault(line.number, Text("An ms number must be below %(limit)s.", limit=_MS_LIMIT))
    return {"id": f"pysol:{'ms' * is_ms}{number}", **_deal(_shuffled(number, is_ms))}


def number_remarks(deal: Json) -> tuple[Text, ...]:
    return (_DISPUTED,) if deal.get("id") == f"pysol:{_FIRST_TWISTED}" else ()


def _shuffled(number: int, is_ms: bool) -> list[Card]:
    if is_ms or number < _FIRST_TWISTED:
        return deck_of(number)[::-1]
    deck, twister = [rank + suit for suit in "CSHD" for rank in RANKS], Random(number)
    for last in range(51, 0, -1):
        other = int(twister.random() * (last + 1))
        deck[last], deck[other] = deck[other], deck[last]
    return deck


def _deal(deck: list[Card]) -> Json:
    """From the end of the deck and from right to left, the face-up row last."""
    tableau: list[list[Card]] = [[] for _ in COLUMN_SIZES]
    for leftmost in (1, 2, 3, 4, 5, 6, 0):
        for column in reversed(tableau[leftmost:]):
            column.append(deck.pop())
    return {"tableau": tableau, "stock": deck[::-1]}
