"""Boards as text: Freecell Solver's, with a line for each column, or the rows as they are seen."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from engine.cards import DECK, RANK, SUIT, SUITS, Card, tidy
from engine.contract import Json
from engine.documents import Line
from engine.freecell.deal import CELLS, HEIGHTS, setup_of
from engine.freecell.notation import COLUMNS
from engine.freecell.standard import STEP
from engine.freecell.state import State
from engine.reading.cards import Pile, card_in, check_whole, read_piles, words_in
from engine.reading.found import Fault
from engine.text import Text, excerpt

GAP = "--"
HEADING = re.compile(r"(?:(found(?:ation)?s?)|free\s*cells?|cells|fc)\s*:(.*)", re.IGNORECASE)

_GAP = re.compile(r"[-.*_]{1,3}")
_LABEL = re.compile(r"^(?:col(?:umn)?\s*)?[1-8]\s*[:.)]", re.IGNORECASE)
_FOUNDATION = re.compile(r"([CDHS])-(\w+)")
_DEALT_ROWS = [8, 8, 8, 8, 8, 8, 4]
_MOST_ROWS = 20
_CELL_WIDTH = 4


# Each line is looked at again for every board that might start above it.
@lru_cache(maxsize=2 * _MOST_ROWS)
def has_cards(text: str) -> bool:
    """Whether it could be a column or a row, even one with a slip in it."""
    words = [word for word in _words(text[:1000]) if word != GAP]
    is_marked = text.startswith(":") or _LABEL.match(text)
    if not words or text.startswith(("{", "[")):
        return bool(is_marked)
    cards = sum(bool(card_in(word)) for word in words)
    return cards == len(words) if _could_be_moves(text) else 2 * cards >= len(words)


@lru_cache(maxsize=2 * _MOST_ROWS)
def _could_be_moves(text: str) -> bool:
    """Some words are both a card and a move in standard notation, as `4H` is."""
    return bool(words := _words(text[:1000])) and all(STEP.fullmatch(word) for word in words)


def by_columns(lines: Sequence[Line]) -> int:
    """How many of the lines are a board by columns."""
    headings, piles = _parts(lines)
    if _are_rows(headings, piles) or not (headings or len(piles) > 1):
        return 0
    return len(headings) + _until_whole(headings, piles[: len(COLUMNS)])


def by_rows(lines: Sequence[Line]) -> int:
    headings, piles = _parts(lines)
    if not _are_rows(headings, piles):
        return 0
    last = next((n for n, line in enumerate(piles, 1) if _is_last_row(line)), len(piles))
    return len(headings) + _until_whole(headings, piles[:last])


def opens_board(lines: Sequence[Line]) -> bool:
    """Whether a new deal starts here, though its first line may look like moves."""
    length = by_rows(lines) or by_columns(lines)
    cards = [card_in(word) for _, text in lines[:length] for word in _cards(text)]
    return len(cards) == len(set(cards)) == len(DECK)


def read_columns(lines: Sequence[Line]) -> Json:
    headings, piles = _parts(lines)
    columns = [Pile(number, _cards(text)) for number, text in piles]
    first = (piles or lines)[0].number
    if headings and lines[-1].number - first < len(COLUMNS):
        # Under way, an empty column may be a blank line.
        written = {pile.line: pile for pile in columns}
        columns = [written.get(n, Pile(n, [])) for n in range(first, first + len(COLUMNS))]
    misfit = None
    if len(columns) != len(COLUMNS):
        reason = Text("There must be eight columns, not %(count)s.", count=len(columns))
        misfit = Fault(lines[-1].number, reason)
    return _setup(headings, columns, lines, misfit or _short_or_long(headings, columns))


def read_rows(lines: Sequence[Line]) -> Json:
    headings, rows = _parts(lines)
    columns: list[list[Card]] = [[] for _ in COLUMNS]
    for depth, (number, text) in enumerate(rows):
        words = _words(text)
        # Spaces are lost on the way, so only a new deal's last row may leave out its gaps.
        size = _DEALT_ROWS[-1] if depth + 1 == len(_DEALT_ROWS) == len(rows) else len(COLUMNS)
        if len(words) != len(COLUMNS) and (len(words) != size or _is_under_way(headings)):
            reason = Text(
                "This row has %(count)s cards instead of %(size)s. Write -- where a column has "
                "none.",
                count=len(words),
                size=len(COLUMNS) if _is_under_way(headings) else size,
            )
            check_whole(_all(headings, rows, lines), lines, Fault(number, reason))
        for column, word in zip(columns, words, strict=False):
            if word != GAP:
                (card,) = read_piles([Pile(number, [word])], lines)[0]
                if len(column) < depth:
                    raise Fault(number, Text("%(card)s has a gap above it.", card=card))
                column.append(card)
    return _setup(headings, [Pile(rows[0].number, column) for column in columns], lines, None)


def _is_under_way(headings: Sequence[Line]) -> bool:
    cells, foundations = _read_headings(headings)
    return any(cells) or any(foundations)


def _parts(lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """The lines of the foundations and the cells, and the lines of cards that follow."""
    headings = list(takewhile(lambda line: HEADING.match(line.text), lines[:2]))
    rest = lines[len(headings) :][:_MOST_ROWS]
    piles = list(takewhile(lambda line: has_cards(line.text), rest))
    is_solution = not headings and all(_could_be_moves(text) for _, text in piles)
    return headings, [] if is_solution else piles


def _words(text: str) -> list[str]:
    parts = re.split(r"[\s,;|]+", _LABEL.sub("", text))
    return [word for part in parts for word in ([GAP] if _GAP.fullmatch(part) else words_in(part))]


def _cards(text: str) -> list[str]:
    return [word for word in _words(text) if word != GAP]


def _is_last_row(line: Line) -> bool:
    return len(_words(line.text)) <= _DEALT_ROWS[-1]


def _are_rows(headings: Sequence[Line], piles: Sequence[Line]) -> bool:
    rows = [_words(text) for _, text in piles[: len(COLUMNS)]]
    if not rows or any(text.startswith(":") for _, text in piles[: len(_DEALT_ROWS)]):
        return False
    if any(GAP in row and len(row) == len(COLUMNS) for row in rows[: len(_DEALT_ROWS)]):
        return True
    is_whole = len(rows) == len(COLUMNS) and sum(map(len, rows)) == _cards_due(headings)
    return not is_whole and sum(len(row) == len(COLUMNS) for row in rows[:4]) >= 3


def _cards_due(headings: Sequence[Line]) -> int:
    try:
        cells, foundations = _read_headings(headings)
    except Fault:
        return len(DECK)
    return len(DECK) - sum(foundations) - sum(map(bool, cells))


def _until_whole(headings: Sequence[Line], piles: Sequence[Line]) -> int:
    """How many of the lines it takes to hold each card. The next may begin another board."""
    due = _cards_due(headings)
    for count, (_, text) in enumerate(piles):
        if due == 0 and _cards(text):
            return count
        due -= len(_cards(text))
    return len(piles)


def _short_or_long(headings: Sequence[Line], columns: Sequence[Pile]) -> Fault | None:
    """In a new deal that hasn't 52 cards, the first column of the wrong size."""
    if _is_under_way(headings) or sum(len(pile.cards) for pile in columns) == len(DECK):
        return None
    for index, (line, cards) in enumerate(columns):
        if len(cards) != (size := len(DECK[index :: len(COLUMNS)])):
            reason = Text(
                "%(pile)s has the wrong number of cards: %(count)s instead of %(size)s.",
                pile=Text("Column %(number)s", number=index + 1),
                count=len(cards),
                size=size,
            )
            return Fault(line, reason)
    return None


def _all(headings: Sequence[Line], piles: Sequence[Line], source: Sequence[Line]) -> list[Card]:
    read = read_piles([Pile(number, _cards(text)) for number, text in piles], source)
    return State(tuple(map(tuple, read)), *_read_headings(headings)).cards()


def _setup(
    headings: Sequence[Line], columns: Sequence[Pile], source: Sequence[Line], misfit: Fault | None
) -> Json:
    """A board doesn't say how many cells it has, so its setup doesn't."""
    state = State(tuple(map(tuple, read_piles(columns, source))), *_read_headings(headings))
    check_whole(state.cards(), source, misfit)
    return {key: value for key, value in setup_of(state).items() if key != "cells"}


def _read_headings(headings: Sequence[Line]) -> tuple[tuple[Card | None, ...], tuple[int, ...]]:
    cells, foundations = tuple[Card | None, ...](), (0,) * len(SUITS)
    for line in headings:
        heading = HEADING.match(line.text)
        assert heading is not None
        if heading[1]:
            foundations = _read_foundations(line, heading[2])
        else:
            cells = _read_cells(line, heading[2])
    return cells, foundations


def _read_foundations(line: Line, text: str) -> tuple[int, ...]:
    """Each is a suit and a rank, like `H-4`, or its top card."""
    heights = [0] * len(SUITS)
    for word in text.replace(",", " ").split():
        if card := card_in(word):
            heights[SUIT[card]] = RANK[card]
        elif (found := _FOUNDATION.fullmatch(tidy(word))) and found[2] in HEIGHTS:
            heights[SUITS.index(found[1])] = HEIGHTS[found[2]]
        elif not _GAP.fullmatch(word):
            reason = Text(
                "“%(text)s” is not a foundation. Write a suit and a rank, like H-4 or S-0.",
                text=excerpt(word),
            )
            raise Fault(line.number, reason)
    return tuple(heights)


def _read_cells(line: Line, text: str) -> tuple[Card | None, ...]:
    words = _words(text)
    # Freecell Solver prints an empty cell as blanks.
    fields = [text[start : start + _CELL_WIDTH] for start in range(0, len(text), _CELL_WIDTH)]
    if len(fields) <= max(CELLS) and all(not field[:2].strip() for field in fields):
        words = [field.strip() if field.strip(" -") else GAP for field in fields]
    cards = iter(read_piles([Pile(line.number, [w for w in words if w != GAP])], [line])[0])
    return tuple(None if word == GAP else next(cards) for word in words)
