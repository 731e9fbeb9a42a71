"""Deals of columns and a stock: the check that one is whole, our JSON, and Solvitaire's."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from engine.cards import DECK, Card
from engine.contract import Json
from engine.documents import Line
from engine.reading.cards import Pile, check_whole, read_piles
from engine.reading.found import SETUP, UNDER_WAY, Fault, Found, attempt, line_of_key
from engine.text import Text

SOLVITAIRE = Text("Solvitaire JSON")
_PILES = "tableau piles"
_LOOKS_BACKWARDS = Text(
    "The face-down cards are marked as Solvitaire marks them, but the stock was read our way, "
    "next card first. For Solvitaire’s order, name the columns “tableau piles”."
)


@dataclass(frozen=True)
class Layout:
    """How a game is dealt. In each column, the last card alone is face up."""

    column_sizes: Sequence[int]
    columns_in_words: Text
    stock_size: int
    options: tuple[str, ...]
    """The keys of a setup, besides its piles and its moves."""
    split_line: Callable[[str], list[str]]
    deck_for: Callable[[Sequence[Card]], Sequence[Card]] = lambda cards: DECK
    """The deck that these cards are meant to be."""

    def whole_deal(self, columns: Sequence[Pile], stock: Pile, source: Sequence[Line]) -> Json:
        """The `tableau` and the `stock`, if they hold the deck. Raises `Fault`."""
        piles = read_piles([*columns, stock], source)
        cards = [card for pile in piles for card in pile]
        check_whole(cards, source, self._misfit(columns, stock), self.deck_for(cards))
        return {"tableau": piles[:-1], "stock": piles[-1]}

    def read_object(self, value: Json, source: Sequence[Line]) -> Found:
        first, id = source[0].number, value.get("id")
        lowered = {key.lower(): item for key, item in value.items()}
        if "tableau" not in value and _PILES in lowered:
            return attempt(SOLVITAIRE, first, lambda: self._solvitaire(lowered, source), id)
        found = attempt(SETUP, first, lambda: self._setup(value, source), id)
        if not found.fault and _has_solvitaires_marks(value):
            return replace(found, remarks=(_LOOKS_BACKWARDS,))
        return found

    def write_setup(self, deal: Json) -> str:
        keys = (*self.options, "tableau", "stock", "moves")
        return json.dumps({key: deal[key] for key in keys if deal.get(key)})

    def _misfit(self, columns: Sequence[Pile], stock: Pile) -> Fault | None:
        sizes = [
            (pile, Text("Column %(number)s", number=number), size)
            for number, (size, pile) in enumerate(zip(self.column_sizes, columns, strict=False), 1)
        ]
        for pile, name, size in (*sizes, (stock, Text("The stock"), self.stock_size)):
            if len(pile.cards) != size:
                reason = Text(
                    "%(pile)s has the wrong number of cards: %(count)s instead of %(size)s.",
                    pile=name,
                    count=len(pile.cards),
                    size=size,
                )
                return Fault(pile.line, reason)
        if len(columns) != len(self.column_sizes):
            reason = Text(
                "There must be %(wanted)s columns, not %(count)s.",
                wanted=self.columns_in_words,
                count=len(columns),
            )
            return Fault((columns[-1] if columns else stock).line, reason)
        return None

    def _setup(self, value: Json, source: Sequence[Line]) -> Json:
        columns, stock = self._piles(value, "tableau", source)
        setup = value | self.whole_deal(columns, stock, source)
        if isinstance(moves := setup.get("moves"), str):
            setup["moves"] = self.split_line(moves)
        return setup

    def _solvitaire(self, value: Json, source: Sequence[Line]) -> Json:
        for key in ("waste", "foundations", "foundation"):
            if any(value[key]) if isinstance(value.get(key), list) else value.get(key):
                raise Fault(line_of_key(key, source), UNDER_WAY)
        columns, stock = self._piles(value, _PILES, source)
        deal = self.whole_deal(columns, Pile(stock.line, stock.cards[::-1]), source)
        check_face_down(columns, has_small_suit)
        stated = {key: value[key] for key in (*self.options, "moves") if key in value}
        return self._setup(stated | deal, source)

    def _piles(self, value: Json, key: str, source: Sequence[Line]) -> tuple[list[Pile], Pile]:
        tableau, stock = value.get(key), value.get("stock")
        line, stock_line = line_of_key(key, source), line_of_key("stock", source)
        if not isinstance(tableau, list) or not all(isinstance(cards, list) for cards in tableau):
            reason = Text(
                "“%(key)s” must be a list of %(wanted)s columns.",
                key=key,
                wanted=self.columns_in_words,
            )
            raise Fault(line, reason)
        if not isinstance(stock, list):
            reason = Text("“stock” must be a list of %(size)s cards.", size=self.stock_size)
            raise Fault(stock_line, reason)
        # After the key, the first bracket opens the tableau, and each later one a column.
        openings = [
            number
            for number, text in source
            if number >= line
            for _ in range(text[max(0, text.find(key)) :].count("["))
        ][1:]
        lines = openings + [line] * len(tableau)
        return [Pile(*pair) for pair in zip(lines, tableau, strict=False)], Pile(stock_line, stock)


def check_face_down(columns: Iterable[Pile], is_face_down: Callable[[str], bool]) -> None:
    """A file may mark no card as face down. If it marks any, it must mark those of a new deal."""
    marks = [(pile.line, [is_face_down(str(word)) for word in pile.cards]) for pile in columns]
    if len({mark for _, column in marks for mark in column}) == 1:
        return
    for number, (line, column) in enumerate(marks, 1):
        if column != [True] * (len(column) - 1) + [False]:
            reason = Text(
                "In column %(number)s, the last card alone must be face up.", number=number
            )
            raise Fault(line, reason)


def has_small_suit(word: str) -> bool:
    """Solvitaire's mark of a face-down card."""
    return word.strip()[-1:].islower()


def _has_solvitaires_marks(setup: Json) -> bool:
    return all(
        [has_small_suit(card) for card in column] == [True] * (len(column) - 1) + [False]
        for column in setup["tableau"]
    )


def write_solvitaire(deal: Json) -> str:
    def spelled(cards: list[str], hidden: int) -> str:
        marked = [card[0] + card[1].lower() for card in cards[:hidden]] + cards[hidden:]
        return json.dumps([card.replace("T", "10") for card in marked])

    columns = ",\n".join(f"    {spelled(column, len(column) - 1)}" for column in deal["tableau"])
    stock = spelled(deal["stock"][::-1], 0)
    return f'{{\n  "{_PILES}": [\n{columns}\n  ],\n  "stock": {stock}\n}}'


def write_columns(deal: Json) -> list[str]:
    """A line for each column, with its face-down cards as `<7H>`."""
    return [
        " ".join([*(f"<{card}>" for card in column[:-1]), column[-1]]) for column in deal["tableau"]
    ]
