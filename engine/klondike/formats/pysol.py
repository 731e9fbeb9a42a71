"""PySolFC's boards, which fc-solve shares, and its numbered deals."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from engine.cards import RANKS, SUITS, Card
from engine.contract import Json
from engine.documents import Line
from engine.klondike.deal import COLUMN_SIZES
from engine.klondike.formats import base
from engine.klondike.formats.base import Fault, Found, Pile
from engine.text import Text

TALON = re.compile(r"talon\s*:", re.IGNORECASE)
NUMBERED = re.compile(r"pysol(?:fc)?\s*:\s*(?=(?:ms\s*)?[#-]?\d)", re.IGNORECASE)

_NUMBER = re.compile(r"(ms)?\s*#?([0-9]{1,20})", re.IGNORECASE)
_CARD = re.compile(r"<\s*[^\s<>]*\s*>|[^\s,;:]+")
_FIRST_TWISTED = 32_000
_MS_LIMIT = 2**31
_DISPUTED = Text("This is PySolFC’s own deal 32000. For that of pysol_cards, write pysol:ms32000.")


def read_board(lines: Sequence[Line]) -> Found:
    """The talon's line, then one for each column."""

    def read() -> Json:
        stock = Pile(lines[0].number, _CARD.findall(lines[0].text.partition(":")[2]))
        columns = [Pile(number, _CARD.findall(text)) for number, text in lines[1:]]
        deal = base.whole_deal([_bare(pile) for pile in columns], _bare(stock), lines)
        base.check_face_down(columns, lambda word: word.startswith("<"))
        return deal

    return base.attempt(base.PYSOL, lines[0].number, read)


def _bare(pile: Pile) -> Pile:
    return Pile(pile.line, [str(word).strip("<> ") for word in pile.cards])


def write_board(deal: Json) -> str:
    columns = (
        " ".join([*(f"<{card}>" for card in column[:-1]), column[-1]]) for column in deal["tableau"]
    )
    return "\n".join(["Talon: " + " ".join(deal["stock"]), *columns])


def read_number(line: Line) -> Found:
    def read() -> Json:
        if not (match := _NUMBER.fullmatch(NUMBERED.sub("", line.text, count=1))):
            reason = Text("Write a number of up to 20 digits, as in pysol:32001 or pysol:ms1.")
            raise Fault(line.number, reason)
        is_ms, number = bool(match[1]), int(match[2])
        if is_ms and number >= _MS_LIMIT:
            raise Fault(line.number, Text("An ms number must be below %(limit)s.", limit=_MS_LIMIT))
        return {"id": f"pysol:{'ms' * is_ms}{number}", **_deal(_shuffled(number, is_ms))}

    found = base.attempt(base.PYSOL_NUMBER, line.number, read)
    is_disputed = found.setup.get("id") == f"pysol:{_FIRST_TWISTED}"
    return replace(found, remarks=(_DISPUTED,)) if is_disputed else found


def _shuffled(number: int, is_ms: bool) -> list[Card]:
    lasts = range(51, 0, -1)
    if is_ms or number < _FIRST_TWISTED:
        deck = [rank + suit for rank in RANKS for suit in SUITS]
        others = [value % (last + 1) for last, value in zip(lasts, _freecell(number), strict=False)]
    else:
        deck, twister = [rank + suit for suit in "CSHD" for rank in RANKS], Random(number)
        others = [int(twister.random() * (last + 1)) for last in lasts]
    for last, other in zip(lasts, others, strict=True):
        deck[last], deck[other] = deck[other], deck[last]
    return deck


def _freecell(state: int) -> Iterator[int]:
    """The generator of Windows FreeCell."""
    while True:
        state = (state * 214013 + 2531011) % _MS_LIMIT
        yield state >> 16


def _deal(deck: list[Card]) -> Json:
    """From the end of the deck and from right to left, the face-up row last."""
    tableau: list[list[Card]] = [[] for _ in COLUMN_SIZES]
    for leftmost in (1, 2, 3, 4, 5, 6, 0):
        for column in reversed(tableau[leftmost:]):
            column.append(deck.pop())
    return {"tableau": tableau, "stock": deck[::-1]}
