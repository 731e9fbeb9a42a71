"""The formats that a FreeCell deal is read from, each of which a solution may follow."""

import re
from collections.abc import Callable, Iterator, Sequence

from engine.contract import Json, Unreadable
from engine.documents import Line
from engine.freecell.deal import read_number
from engine.freecell.formats import boards
from engine.freecell.standard import STEP, split_line
from engine.reading.found import SETUP, Fault, Found
from engine.reading.rows import Formats, TextFormat, read_setups
from engine.text import Text

BOARD = Text("Freecell Solver board")
ROWS = Text("Board by rows")
MOVES = Text("Moves in standard notation")

_NAME = r"(?:(?:ms|microsoft|freecell|game|deal|number|no\.?)[\s:#-]*){1,4}"
_DIGITS = r"(\d{1,3}(?:[, \u00a0\u202f]\d{3})+|\d+)"
_NUMBER = re.compile(rf"(?:{_NAME})?{_DIGITS}\s*(?::(.*))?", re.IGNORECASE)
_TITLE = re.compile(rf"{_NAME}(\d+):?", re.IGNORECASE)
_OUR_MOVE = re.compile(r"\w{2,3}-\w")
# Solutions are published under "#617" and a name, which would be a comment.
_PUBLISHED = re.compile(
    rf"^[ \t]*#[ \t]?(\d+)\b[^\r\n]*+(?=\s*+(?:{STEP.pattern}[ \t]+){{3}})|\A\s*#(\d+)(?=\s*\Z)",
    re.IGNORECASE | re.MULTILINE,
)


def read_deals(text: str) -> Iterator[Found]:
    return read_setups(text, "freecell", FORMATS)


def _is_solution(text: str) -> bool:
    words = split_line(text[:1000])
    moves = [word for word in words if STEP.fullmatch(word) or _OUR_MOVE.fullmatch(word)]
    return 2 * len(moves) > len(words)


def _solution_length(lines: Sequence[Line]) -> int:
    # Alone on its line, 83 is a move only among others: else it is the next deal's number.
    length = 0
    for count, (_, text) in enumerate(lines, 1):
        if text.isdigit() and STEP.fullmatch(text):
            length = length and count
        elif _is_solution(text) and not boards.opens_board(lines[count - 1 :]):
            length = count
        else:
            break
    return length


def _moves(texts: Sequence[str]) -> Json:
    moves = split_line("\n".join(texts))
    return {"moves": moves} if moves else {}


def _board(
    name: Text, length: Callable[[Sequence[Line]], int], read: Callable[[Sequence[Line]], Json]
) -> TextFormat:
    """A board, with any title such as "Game 5" above it and any solution below."""

    def parts(lines: Sequence[Line]) -> tuple[int, int]:
        start = 1 if _TITLE.fullmatch(lines[0].text) else 0
        return start, start + length(lines[start:])

    def whole_length(lines: Sequence[Line]) -> int:
        start, end = parts(lines)
        return end + _solution_length(lines[end:]) if end > start else 0

    def read_whole(lines: Sequence[Line]) -> Json:
        start, end = parts(lines)
        named = {"id": lines[0].text.rstrip(":")} if start else {}
        return named | read(lines[start:end]) | _moves([text for _, text in lines[end:]])

    return TextFormat(name, whole_length, read_whole)


def _number_length(lines: Sequence[Line]) -> int:
    found = _NUMBER.fullmatch(lines[0].text[:10_000])
    is_number = found and (not found[2] or _is_solution(found[2]))
    return 1 + _solution_length(lines[1:]) if is_number else 0


def _read_number(lines: Sequence[Line]) -> Json:
    first, *rest = lines
    found = _NUMBER.fullmatch(first.text)
    assert found is not None
    try:
        number = read_number(re.sub(r"\D", "", found[1]))
    except Unreadable as refusal:
        raise Fault(first.number, refusal.reason) from None
    return {"id": number, "number": number} | _moves([found[2] or "", *(text for _, text in rest)])


def _refuse_solution(lines: Sequence[Line]) -> Json:
    raise Fault(lines[0].number, Text("Write the deal’s number, or its board, above its moves."))


def _read_object(value: Json, source: Sequence[Line]) -> Found:
    moves = {"moves": split_line(value["moves"])} if isinstance(value.get("moves"), str) else {}
    return Found(source[0].number, SETUP, value | moves)


FORMATS = Formats(
    texts=(
        _board(ROWS, boards.by_rows, boards.read_rows),
        _board(BOARD, boards.by_columns, boards.read_columns),
        TextFormat(Text("Deal number"), _number_length, _read_number),
        TextFormat(MOVES, _solution_length, _refuse_solution),
    ),
    read_object=_read_object,
    fillers=(
        r"1\W+2\W+3\W+4\W+5\W+6\W+7\W+8",
        r"(?:solution|moves)\s*:?",
        r"This game is solve?able\.",
        r"Total number of states checked is \d+\.",
        r"This scan generated \d+ states\.",
    ),
    is_data=boards.has_cards,
    advice=Text("Give a deal’s number, a board of eight columns or by rows, or JSON."),
    uncomment=lambda text: _PUBLISHED.sub(
        lambda found: found[0].replace(found[0].strip(), f"Game {found[1] or found[5]}"), text
    ),
)
