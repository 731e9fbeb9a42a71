"""The JSON formats: our setups, and Solvitaire's, which lonelybot shares."""

import json
from collections.abc import Sequence
from dataclasses import replace

from engine.contract import Json
from engine.documents import Line
from engine.klondike.formats import base
from engine.reading.cards import Pile, split_line
from engine.reading.found import SETUP, UNDER_WAY, Fault, Found, attempt, line_of_key
from engine.text import Text

SOLVITAIRE = Text("Solvitaire JSON")
_PILES = "tableau piles"
_LOOKS_BACKWARDS = Text(
    "The face-down cards are marked as Solvitaire marks them, but the stock was read our way, "
    "next card first. For Solvitaire’s order, name the columns “tableau piles”."
)


def read_object(value: Json, source: Sequence[Line]) -> Found:
    first, id = source[0].number, value.get("id")
    lowered = {key.lower(): item for key, item in value.items()}
    if "tableau" not in value and _PILES in lowered:
        return attempt(SOLVITAIRE, first, lambda: _solvitaire(lowered, source), id)
    found = attempt(SETUP, first, lambda: _setup(value, source), id)
    if not found.fault and _has_solvitaires_marks(value):
        return replace(found, remarks=(_LOOKS_BACKWARDS,))
    return found


def _setup(value: Json, source: Sequence[Line]) -> Json:
    setup = value | base.whole_deal(*_piles(value, "tableau", source), source)
    if isinstance(moves := setup.get("moves"), str):
        setup["moves"] = split_line(moves)
    return setup


def _has_solvitaires_marks(setup: Json) -> bool:
    return all(
        [card[-1].islower() for card in column] == [True] * (len(column) - 1) + [False]
        for column in setup["tableau"]
    )


def _solvitaire(value: Json, source: Sequence[Line]) -> Json:
    for key in ("waste", "foundations", "foundation"):
        if any(value[key]) if isinstance(value.get(key), list) else value.get(key):
            raise Fault(line_of_key(key, source), UNDER_WAY)
    columns, stock = _piles(value, _PILES, source)
    deal = base.whole_deal(columns, Pile(stock.line, stock.cards[::-1]), source)
    base.check_face_down(columns, lambda word: word[-1].islower())
    stated = {key: value[key] for key in ("draw", "scoring", "moves") if key in value}
    return _setup(stated | deal, source)


def _piles(value: Json, key: str, source: Sequence[Line]) -> tuple[list[Pile], Pile]:
    tableau, stock = value.get(key), value.get("stock")
    line, stock_line = line_of_key(key, source), line_of_key("stock", source)
    if not isinstance(tableau, list) or not all(isinstance(cards, list) for cards in tableau):
        raise Fault(line, Text("“%(key)s” must be a list of seven columns.", key=key))
    if not isinstance(stock, list):
        raise Fault(stock_line, Text("“stock” must be a list of 24 cards."))
    # After the key, the first bracket opens the tableau, and each later one a column.
    openings = [
        number
        for number, text in source
        if number >= line
        for _ in range(text[max(0, text.find(key)) :].count("["))
    ][1:]
    lines = openings + [line] * len(tableau)
    return [Pile(*pair) for pair in zip(lines, tableau, strict=False)], Pile(stock_line, stock)


def write_setup(deal: Json) -> str:
    keys = ("draw", "scoring", "tableau", "stock", "moves")
    return json.dumps({key: deal[key] for key in keys if deal.get(key)})


def write_solvitaire(deal: Json) -> str:
    def spelled(cards: list[str], hidden: int) -> str:
        marked = [card[0] + card[1].lower() for card in cards[:hidden]] + cards[hidden:]
        return json.dumps([card.replace("T", "10") for card in marked])

    columns = ",\n".join(f"    {spelled(column, len(column) - 1)}" for column in deal["tableau"])
    stock = spelled(deal["stock"][::-1], 0)
    return f'{{\n  "{_PILES}": [\n{columns}\n  ],\n  "stock": {stock}\n}}'
