"""What the formats share: their cards, and the check that a deal is whole."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from engine.cards import DECK, RANKS, Card, read_card
from engine.contract import Json, Unreadable
from engine.documents import Line
from engine.klondike.deal import COLUMN_SIZES, STOCK_SIZE
from engine.reading.found import Fault
from engine.text import Text

_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")
_RANK_NUMBER = re.compile(r"^(?:1[0-3]?)(?=[^0-9]$)")
_WORD = re.compile(r"""[^\s,;:"'<>\[\]{}-]+""")
_LISTED_AT_MOST = 8


class Pile(NamedTuple):
    line: int
    cards: Sequence[object]
    """As they were written, in the order of our setups."""


def card_in(word: object) -> Card | None:
    try:
        return _read(word)
    except Unreadable:
        return None


def words_in(text: str) -> list[str]:
    return _WORD.findall(text)


def is_cards(text: str) -> bool:
    """Whether most of its words are cards."""
    words = words_in(text[:1000])
    return 2 * sum(bool(card_in(word)) for word in words) > len(words)


def _read(word: object) -> Card:
    """Beyond our own spellings: suit signs, and 1, 11, 12 and 13 for the ace and the courts."""
    if isinstance(word, str):
        plain = _RANK_NUMBER.sub(lambda n: RANKS[int(n[0]) - 1], word.translate(_SUIT_SIGNS))
        if plain.upper() in DECK:
            return plain.upper()
    return read_card(word)


def whole_deal(columns: Sequence[Pile], stock: Pile, source: Sequence[Line]) -> Json:
    """The `tableau` and the `stock`, if every card is there once. Raises `Fault`."""
    piles = [[_read_in(pile, word, source) for word in pile.cards] for pile in (*columns, stock)]
    counts = Counter(card for pile in piles for card in pile)
    repeated = [card for card in DECK if counts[card] > 1]
    census = _census(repeated, [card for card in DECK if not counts[card]])
    if misfit := _misfit(columns, stock):
        raise Fault(misfit.line, _both(misfit.reason, census) if census else misfit.reason)
    if census:
        lines = [line.number for line in source if repeated[0] in map(card_in, words_in(line.text))]
        if len(lines) > 1:
            also = Text("%(card)s is also on line %(line)s.", card=repeated[0], line=lines[0])
            raise Fault(lines[1], _both(census, also))
        raise Fault(lines[0] if lines else source[0].number, census)
    return {"tableau": piles[:-1], "stock": piles[-1]}


def check_face_down(columns: Iterable[Pile], is_face_down: Callable[[str], bool]) -> None:
    """A file may mark no card as face down. If it marks any, it must mark those of a new deal."""
    marks = [(pile.line, [is_face_down(str(word)) for word in pile.cards]) for pile in columns]
    if len({mark for _, column in marks for mark in column}) == 1:
        return
    for number, (line, column) in enumerate(marks, 1):
        if column != [True] * (number - 1) + [False]:
            reason = Text(
                "In column %(number)s, the last card alone must be face up.", number=number
            )
            raise Fault(line, reason)


def _read_in(pile: Pile, word: object, source: Sequence[Line]) -> Card:
    try:
        return _read(word)
    except Unreadable as refusal:
        later = (line for line in source if line.number >= pile.line)
        lines = (line.number for line in later if str(word) in words_in(line.text))
        raise Fault(next(lines, pile.line), refusal.reason) from None


def _misfit(columns: Sequence[Pile], stock: Pile) -> Fault | None:
    sizes = [
        (pile, Text("Column %(number)s", number=size), size)
        for size, pile in zip(COLUMN_SIZES, columns, strict=False)
    ]
    for pile, name, size in (*sizes, (stock, Text("The stock"), STOCK_SIZE)):
        if len(pile.cards) != size:
            reason = Text(
                "%(pile)s has the wrong number of cards: %(count)s instead of %(size)s.",
                pile=name,
                count=len(pile.cards),
                size=size,
            )
            return Fault(pile.line, reason)
    if len(columns) != len(COLUMN_SIZES):
        reason = Text("There must be seven columns, not %(count)s.", count=len(columns))
        return Fault((columns[-1] if columns else stock).line, reason)
    return None


def _census(repeated: list[Card], missing: list[Card]) -> Text | None:
    if repeated and missing:
        return Text(
            "The deal repeats %(repeated)s and lacks %(missing)s.",
            repeated=_listed(repeated),
            missing=_listed(missing),
        )
    if repeated:
        return Text("The deal repeats %(repeated)s.", repeated=_listed(repeated))
    return Text("The deal lacks %(missing)s.", missing=_listed(missing)) if missing else None


def _listed(cards: list[Card]) -> str:
    return ", ".join(cards[:_LISTED_AT_MOST] + ["…"] * (len(cards) > _LISTED_AT_MOST))


def _both(first: Text, second: Text) -> Text:
    return Text("%(first)s %(second)s", first=first, second=second)
