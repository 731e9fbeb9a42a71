"""Lines of play in standard notation: a source and a destination, as in `3a 32 7h 26v4`.

The notation leaves two things open: whether the safe cards went up unwritten, and how many cards
go into an empty column. A reading that wins settles both.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any, NamedTuple

from engine.cards import Card
from engine.contract import Illegal, Refusal
from engine.freecell import rules
from engine.freecell.deal import set_up
from engine.freecell.notation import (
    CELL,
    COLUMNS,
    column_index,
    read_move,
    split,
    to_cell,
    to_column,
    to_foundation,
)
from engine.freecell.state import State, last_run
from engine.reading import cards
from engine.text import Text, excerpt

LETTERS = "abcd"
HOME = "h"
STEP = re.compile(r"([1-8a-d])([1-8a-dhf])(?:v([1-9a-d]))?", re.IGNORECASE)
MOST_GUESSES = 500
"""Moves that the search for a winning reading may try, beyond those of the line."""

_SENTENCE = re.compile(
    r"Move (?:a card|(\d\d?) cards) from (stack [0-7]|freecell [0-3]) "
    r"to (stack [0-7]|freecell [0-3]|the foundations)"
)
_SPOTS = {
    **{f"stack {index}": name for index, name in enumerate(COLUMNS)},
    **{f"freecell {index}": name for index, name in enumerate(LETTERS)},
    "the foundations": HOME,
}
_LABEL = re.compile(r"\b(?:moves?|solution)\s*:", re.IGNORECASE)


class Reading(NamedTuple):
    """A line, or as much of it as could be read."""

    state: State
    letters: tuple[Card | None, ...]
    """The writer's cells, who needn't have taken the first that was empty."""
    moves: tuple[str, ...] = ()
    """In our notation."""
    steps: int = 0
    """How many of the written moves it has read."""
    unwritten: int = 0
    """How many automatic moves it has put in."""
    refusal: Refusal | None = None

    def then(self, moves: Sequence[str]) -> "Reading":
        state = reduce(rules.apply, moves, self.state)
        letters = tuple(card if card in state.cells else None for card in self.letters)
        return self._replace(state=state, letters=letters, moves=(*self.moves, *moves))


def split_line(text: str) -> list[str]:
    """The moves of a text, with Freecell Solver's sentences put into standard notation."""
    text = _SENTENCE.sub(lambda m: f" {_SPOTS[m[2]]}{_SPOTS[m[3]]}v{int(m[1] or 1):x} ", text)
    return cards.split_line(_LABEL.sub(" ", text).replace("=", " "))


def read_line(state: State, line: str | Sequence[str]) -> Reading:
    """Reads moves in our notation or the standard one. Raises `Unreadable` or `Illegal`."""
    words = split_line(line) if isinstance(line, str) else [word.strip() for word in line]
    start = Reading(state, state.cells)
    is_standard = 2 * sum(bool(STEP.fullmatch(word)) for word in words) > len(words)
    literal = _plainly(start, words, is_automatic=False)
    readings = [literal]
    if is_standard:
        filled = _plainly(start, words, is_automatic=True)
        # Whoever writes one safe card's move writes them all.
        is_whole = _writes_a_safe_move(start, literal) or _only_adds_to(literal, filled)
        readings = [literal, filled] if is_whole else [filled, literal]
        for reading in readings:
            if not reading.refusal and _is_as_good_as_won(reading.state):
                return reading
        for is_automatic in (False, True):
            if won := _winning(start, words, is_automatic):
                return won
    furthest = max(readings, key=lambda reading: reading.steps)
    if refusal := furthest.refusal:
        number, reason = furthest.steps + 1, refusal.reason
        if STEP.fullmatch(word := words[furthest.steps]):
            reason = Text("“%(text)s”: %(reason)s", text=excerpt(word), reason=reason)
        raise type(refusal)(Text("Move %(number)s: %(reason)s", number=number, reason=reason))
    return furthest


def remarks(setup: Mapping[str, Any]) -> list[Text]:
    if unwritten := read_line(set_up(setup), setup.get("moves") or []).unwritten:
        return [Text("Automatic moves left out, and put back in: %(count)s.", count=unwritten)]
    return []


def write_line(state: State, moves: Sequence[str]) -> list[str]:
    """A legal line in standard notation, without the automatic moves if it played them all."""
    every, chosen = [], []
    position, automatic = state, list[str]()
    for move in moves:
        every.append(_written(position, move))
        position = rules.play(position, move)
        if automatic[:1] == [move]:
            automatic.pop(0)
        else:
            chosen.append(every[-1])
            automatic = _automatic(position)
    with suppress(Refusal):
        if read_line(state, chosen).moves == tuple(moves):
            return chosen
    return every


def _written(state: State, move: str) -> str:
    card, spot = split(move)
    source, target = state.column_of(card), column_index(move)
    start = LETTERS[state.cells.index(card)] if source is None else COLUMNS[source]
    if target is None:
        return start + (LETTERS[state.cells.index(None)] if spot == CELL else HOME)
    if source is None or state.columns[target] or len(last_run(state.columns[source])) == 1:
        return start + spot
    return f"{start}{spot}v{1 + len(state.above(card)):x}"


def _automatic(state: State) -> list[str]:
    safe, settled = rules.send_up(state, rules.is_safe)
    return safe + rules.automatic_finish(settled)


def _is_as_good_as_won(state: State) -> bool:
    return state.won() or bool(rules.automatic_finish(state))


def _writes_a_safe_move(start: Reading, literal: Reading) -> bool:
    """The first move doesn't count, as no card goes up by itself before it."""
    state = start.state
    for index, move in enumerate(literal.moves):
        if index and move in rules.safe_moves(state):
            return True
        state = rules.play(state, move)
    return False


def _only_adds_to(literal: Reading, filled: Reading) -> bool:
    return filled.moves[: len(literal.moves)] == literal.moves


def _plainly(reading: Reading, words: Sequence[str], is_automatic: bool) -> Reading:
    """The reading that always takes the longest run, as far as it is legal."""
    for _ in words:
        try:
            reading = next(_next(reading, words, is_automatic))
        except Refusal as refusal:
            return reading._replace(refusal=refusal)
    return reading


def _winning(start: Reading, words: Sequence[str], is_automatic: bool) -> Reading | None:
    """A reading that wins by taking shorter runs into empty columns, as some programs mean."""
    pending = [start]
    for _ in range(len(words) + MOST_GUESSES):
        if not pending:
            break
        reading = pending.pop()
        if reading.steps < len(words):
            with suppress(Refusal):
                pending += reversed(list(_next(reading, words, is_automatic)))
        elif _is_as_good_as_won(reading.state):
            return reading
    return None


def _next(reading: Reading, words: Sequence[str], is_automatic: bool) -> Iterator[Reading]:
    """Each way to read the next move, the likeliest first."""
    for after in _meanings(reading, words[reading.steps]):
        added = rules.safe_moves(after.state) if is_automatic else []
        if is_automatic and after.steps + 1 == len(words):
            added = _automatic(after.state)
        yield after.then(added)._replace(
            steps=after.steps + 1, unwritten=after.unwritten + len(added)
        )


def _meanings(reading: Reading, word: str) -> Iterator[Reading]:
    if not (step := STEP.fullmatch(word.lower())):
        yield _lettered(reading, read_move(word), None)
        return
    source, target, count = step.groups()
    state, run = reading.state, _run_at(reading, source)
    if count and int(count, 16) > len(run):
        raise Illegal(Text("The run there is shorter than that."))
    if target in COLUMNS:
        index = COLUMNS.index(target)
        moves = [to_column(card, index) for card in ([run[-int(count, 16)]] if count else run)]
        legal = rules.legal(state)
        # If none is legal, the refusal is that of the card which fits, or else of the last.
        fitting = [move for move in moves if state.fits(split(move)[0], index)]
        for move in [move for move in moves if move in legal] or fitting[:1] or moves[-1:]:
            yield reading.then([move])
    elif target in LETTERS:
        yield _lettered(reading, to_cell(run[-1]), LETTERS.index(target))
    else:
        yield reading.then([to_foundation(run[-1])])


def _run_at(reading: Reading, source: str) -> tuple[Card, ...]:
    if source in COLUMNS:
        if run := last_run(reading.state.columns[COLUMNS.index(source)]):
            return run
        raise Illegal(Text("Column %(number)s is empty.", number=source))
    if card := dict(zip(LETTERS, reading.letters, strict=False)).get(source):
        return (card,)
    raise Illegal(Text("Cell %(letter)s holds no card.", letter=source))


def _lettered(reading: Reading, move: str, cell: int | None) -> Reading:
    """After a move, with the letter that it gives to a card in a cell: by default the first."""
    card, spot = split(move)
    if cell is not None and reading.letters[cell : cell + 1] != (None,):
        raise Illegal(Text("Cell %(letter)s is not free.", letter=LETTERS[cell]))
    if cell is None or card not in reading.letters:
        reading = reading.then([move])
    if spot != CELL:
        return reading
    letters = [None if other == card else other for other in reading.letters]
    letters[letters.index(None) if cell is None else cell] = card
    return reading._replace(letters=tuple(letters))
