"""ShootMe's 156 digits, and the layout that Klondike-Solver prints."""

import re
from collections.abc import Sequence
from itertools import pairwise

from engine.cards import DECK, RANK, SUIT
from engine.contract import Json
from engine.documents import Line
from engine.klondike.deal import COLUMN_SIZES
from engine.klondike.formats.base import LAYOUT
from engine.reading.cards import Pile, card_in, is_cards
from engine.reading.found import UNDER_WAY, Fault
from engine.reading.layout import check_face_down
from engine.text import Text, excerpt

GAME_NUMBER = re.compile(r"game\s*:[ #]*[0-9]+$", re.IGNORECASE)
LAYOUT_FOOTER = r"minimum moves needed:\s*[0-9]+"

_LENGTH = 3 * len(DECK)
_LABEL = re.compile(r"([0-9]{1,2})\s*:")
_PILES = len(COLUMN_SIZES) + 1
_DEAL_LABEL = re.compile(r"^(?:deal|game)[ #0-9]{0,12}:", re.IGNORECASE)
_LONG_NUMBER = re.compile(r"(?=.*[0-9]{12})[0-9A-Za-z]{40,}")
_SECOND_COLUMN = re.compile(r"\w{2,3}\s*-\s*\w{2,3}")
_CODES = {card: f"{RANK[card]:02}{SUIT[card] + 1}" for card in DECK}
_CARDS = {code: card for card, code in _CODES.items()}
_ROW_DEAL = [(column, row) for row in range(7) for column in range(row, 7)]


def _digits_in(text: str) -> str:
    """The text less a label, spaces, and the quotes that a spreadsheet needs around digits."""
    return "".join(_DEAL_LABEL.sub("", text).split()).strip("\"'=`,;.")


def digits_length(lines: Sequence[Line]) -> int:
    """A few letters among the digits are slips. Mail and forums may have folded the line."""
    digits = _digits_in(lines[0].text[:1000])
    if not _LONG_NUMBER.fullmatch(digits) or sum(map(str.isalpha, digits)) > 3:
        return 0
    for length, (_, text) in enumerate(lines[1:], 1):
        digits += (more := _digits_in(text))
        if not more.isdigit() or len(digits) > _LENGTH:
            return length
    return len(lines)


def read_digits(lines: Sequence[Line]) -> Json:
    first = lines[0].number
    digits = "".join(_digits_in(line.text) for line in lines)
    groups = [digits[start : start + 3] for start in range(0, len(digits), 3)]
    if len(digits) == _LENGTH - 1 and digits[0] != "0":
        raise Fault(first, Text("There are 155 digits instead of 156. Was a first 0 lost?"))
    if len(digits) % 3:
        reason = Text("There are %(count)s digits instead of 156.", count=len(digits))
        raise Fault(first, reason)
    for number, group in enumerate(groups, 1):
        if group not in _CARDS:
            reason = Text(
                "Card %(number)s is “%(text)s”. Ranks run from 01 to 13, and suits from 1 to 4.",
                number=number,
                text=excerpt(group),
            )
            raise Fault(first, reason)
    cards = [_CARDS[group] for group in groups]
    tableau: list[list[str]] = [[] for _ in COLUMN_SIZES]
    for (column, _), card in zip(_ROW_DEAL, cards, strict=False):
        tableau[column].append(card)
    columns = [Pile(first, column) for column in tableau]
    return LAYOUT.whole_deal(columns, Pile(first, cards[len(_ROW_DEAL) :]), lines)


def write_digits(deal: Json) -> str:
    cards = [deal["tableau"][column][row] for column, row in _ROW_DEAL] + deal["stock"]
    return "".join(_CODES[card] for card in cards)


def refuse_game_number(lines: Sequence[Line]) -> Json:
    reason = Text(
        "Klondike-Solver’s game numbers aren’t read. Give the deal’s 156 digits, or start the "
        "line with # if it is a title."
    )
    raise Fault(lines[0].number, reason)


def layout_length(lines: Sequence[Line]) -> int:
    if not _opens_layout(lines[:2]):
        return 0
    for length, (last, line) in enumerate(pairwise(lines), 1):
        if above := _LABEL.match(last.text):
            goes_on = (label := _LABEL.match(line.text)) and int(label[1]) > int(above[1])
        else:
            goes_on = length < _PILES and is_cards(line.text)
        if not goes_on:
            return length
    return len(lines)


def _opens_layout(lines: Sequence[Line]) -> bool:
    """A lone card, then a card and a hidden one. Above them may be the waste's line, numbered 0."""
    if len(lines) < 2:
        return False
    if (label := _LABEL.match(lines[0].text)) and int(label[1]) == 0:
        return bool(_LABEL.match(lines[1].text))
    first, second = (_LABEL.sub("", line.text, count=1).strip() for line in lines)
    return bool(_SECOND_COLUMN.fullmatch(second) and card_in(first))


def read_layout(lines: Sequence[Line]) -> Json:
    """Lines 1 to 7 are the columns, face-up card first, and 8 is the stock. The rest are empty."""
    piles: dict[int, Pile] = {}
    for count, (number, text) in enumerate(lines, 1):
        label = _LABEL.match(text)
        words = re.findall(r"-\s*[^\s-]+|[^\s-]+", text[label.end() if label else 0 :])
        index = int(label[1]) if label else count
        if words and not 1 <= index <= _PILES:
            raise Fault(number, UNDER_WAY)
        piles[index] = Pile(number, words)
    *written, stock = (piles.get(n + 1, Pile(lines[-1].number, [])) for n in range(_PILES))
    columns = [Pile(line, words[::-1]) for line, words in written]
    bare = [Pile(line, [str(word).lstrip("- ") for word in words]) for line, words in columns]
    deal = LAYOUT.whole_deal(bare, stock, lines)
    check_face_down(columns, lambda word: word.startswith("-"))
    return deal
