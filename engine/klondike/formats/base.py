"""What the formats share: the check that a deal is whole."""

from collections.abc import Callable, Iterable, Sequence

from engine.contract import Json
from engine.documents import Line
from engine.klondike.deal import COLUMN_SIZES, STOCK_SIZE
from engine.reading.cards import Pile, check_whole, read_piles
from engine.reading.found import Fault
from engine.text import Text


def whole_deal(columns: Sequence[Pile], stock: Pile, source: Sequence[Line]) -> Json:
    """The `tableau` and the `stock`, if every card is there once. Raises `Fault`."""
    piles = read_piles([*columns, stock], source)
    check_whole([card for pile in piles for card in pile], source, _misfit(columns, stock))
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
