"""ShootMe's 156 digits, and the layout that Klondike-Solver prints."""

import re
from collections.abc import Sequence

from engine.cards import DECK, RANK, SUIT
from engine.contract import Json
from engine.documents import Line
from engine.klondike.deal import COLUMN_SIZES
from engine.klondike.formats import base
from engine.klondike.formats.base import Fault, Found, Pile
from engine.text import Text, excerpt

LENGTH = 3 * len(DECK)
LABEL = re.compile(r"([0-9]{1,2})\s*:")
PILES = len(COLUMN_SIZES) + 1

_CODES = {card: f"{RANK[card]:02}{SUIT[card] + 1}" for card in DECK}
_CARDS = {code: card for card, code in _CODES.items()}
_ROW_DEAL = [(column, row) for row in range(7) for column in range(row, 7)]


def digits_in(text: str) -> str:
    """Less spaces, and the quotes that keep a spreadsheet from taking it for a number."""
    return "".join(text.split()).strip("\"'=`,;.")


def read_digits(lines: Sequence[Line]) -> Found:
    first = lines[0].number

    def read() -> Json:
        digits = "".join(digits_in(line.text) for line in lines)
        groups = [digits[start : start + 3] for start in range(0, len(digits), 3)]
        if len(digits) == LENGTH - 1 and digits[0] != "0":
            raise Fault(first, Text("There are 155 digits instead of 156. Was a first 0 lost?"))
        if len(digits) % 3:
            reason = Text("There are %(count)s digits instead of 156.", count=len(digits))
            raise Fault(first, reason)
        for place, group in enumerate(groups, 1):
            if group not in _CARDS:
                reason = Text(
                    "Card %(place)s is “%(text)s”. Ranks run from 01 to 13, and suits from 1 to 4.",
                    place=place,
                    text=excerpt(group),
                )
                raise Fault(first, reason)
        cards = [_CARDS[group] for group in groups]
        tableau: list[list[str]] = [[] for _ in COLUMN_SIZES]
        for (column, _), card in zip(_ROW_DEAL, cards, strict=False):
            tableau[column].append(card)
        columns = [Pile(first, column) for column in tableau]
        return base.whole_deal(columns, Pile(first, cards[len(_ROW_DEAL) :]), lines)

    return base.attempt(base.DIGITS, first, read)


def write_digits(deal: Json) -> str:
    cards = [deal["tableau"][column][row] for column, row in _ROW_DEAL] + deal["stock"]
    return "".join(_CODES[card] for card in cards)


def read_layout(lines: Sequence[Line]) -> Found:
    """Lines 1 to 7 are the columns, face-up card first, and 8 is the stock. The rest are empty."""

    def read() -> Json:
        piles: dict[int, Pile] = {}
        for place, (number, text) in enumerate(lines, 1):
            label = LABEL.match(text)
            words = re.findall(r"-\s*[^\s-]+|[^\s-]+", text[label.end() if label else 0 :])
            index = int(label[1]) if label else place
            if words and not 1 <= index <= PILES:
                raise Fault(number, base.UNDER_WAY)
            piles[index] = Pile(number, words)
        *written, stock = (piles.get(n + 1, Pile(lines[-1].number, [])) for n in range(PILES))
        columns = [Pile(line, words[::-1]) for line, words in written]
        bare = [Pile(line, [str(word).lstrip("- ") for word in words]) for line, words in columns]
        deal = base.whole_deal(bare, stock, lines)
        base.check_face_down(columns, lambda word: word.startswith("-"))
        return deal

    return base.attempt(base.LAYOUT, lines[0].number, read)


def write_layout(deal: Json) -> str:
    columns = [
        f"{column[-1]} " + "".join(f"-{card}" for card in column[-2::-1])
        for column in deal["tableau"]
    ]
    piles = ["", *columns, " ".join(deal["stock"]), "", "", "", ""]
    return "\n".join(f"{index:2}: {pile}".rstrip() for index, pile in enumerate(piles))
