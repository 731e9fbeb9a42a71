"""Cards and lines of moves as people write them, and the check that a deck is whole."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.cards import DECK, RANKS, Card, read_card
from engine.contract import Unreadable
from engine.documents import Line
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

    def bare(self) -> "Pile":
        """Without the angle brackets that mark a card as face down."""
        return Pile(self.line, [str(word).strip("<> ") for word in self.cards])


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


def split_line(text: str) -> list[str]:
    """The moves of one text, less its separators, brackets, stops and move numbers."""
    joined = re.sub(r" ?[-‐‑–—−] ?", "-", " ".join(text.split()))
    return re.findall(r"""[^\s,;.:()\[\]"']+""", re.sub(r"(?<![\w-])\d+[.):]", " ", joined))


def read_piles(piles: Iterable[Pile], source: Sequence[Line]) -> list[list[Card]]:
    """Raises `Fault`, with the line of the first word that is no card."""
    return [[_read_in(pile, word, source) for word in pile.cards] for pile in piles]


def census(cards: Iterable[Card], deck: Sequence[Card] = DECK) -> Text | None:
    """What keeps the cards from being the deck, if anything does."""
    repeated, missing = _differences(cards, deck)
    if repeated and missing:
        return Text(
            "The deal repeats %(repeated)s and lacks %(missing)s.",
            repeated=_listed(repeated),
            missing=_listed(missing),
        )
    if repeated:
        return Text("The deal repeats %(repeated)s.", repeated=_listed(repeated))
    return Text("The deal lacks %(missing)s.", missing=_listed(missing)) if missing else None


def check_whole(
    cards: Sequence[Card], source: Sequence[Line], misfit: Fault | None, deck: Sequence[Card] = DECK
) -> None:
    """Raises `Fault` unless the cards are the deck. A pile of the wrong size is told first."""
    wrong = census(cards, deck)
    if misfit:
        raise Fault(misfit.line, _both(misfit.reason, wrong) if wrong else misfit.reason)
    if wrong:
        twice = [card for card in _differences(cards, deck)[0] if deck.count(card) == 1][:1]
        lines = [n for n, text in source if twice and twice[0] in map(card_in, words_in(text))]
        if len(lines) > 1:
            also = Text("%(card)s is also on line %(line)s.", card=twice[0], line=lines[0])
            raise Fault(lines[1], _both(wrong, also))
        raise Fault(lines[0] if lines else source[0].number, wrong)


def _read_in(pile: Pile, word: object, source: Sequence[Line]) -> Card:
    try:
        return _read(word)
    except Unreadable as refusal:
        later = (line for line in source if line.number >= pile.line)
        lines = (line.number for line in later if str(word) in words_in(line.text))
        raise Fault(next(lines, pile.line), refusal.reason) from None


def _differences(cards: Iterable[Card], deck: Sequence[Card]) -> tuple[list[Card], list[Card]]:
    """The cards that are there too often, and those that are there too seldom."""
    given, wanted = Counter(cards), Counter(deck)
    return (
        [card for card in DECK if given[card] > wanted[card]],
        [card for card in DECK if given[card] < wanted[card]],
    )


def _listed(cards: list[Card]) -> str:
    return ", ".join(cards[:_LISTED_AT_MOST] + ["…"] * (len(cards) > _LISTED_AT_MOST))


def _both(first: Text, second: Text) -> Text:
    return Text("%(first)s %(second)s", first=first, second=second)
