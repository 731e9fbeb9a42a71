"""FreeCell's piles, for the server's first drawing of the board."""

from engine.cards import RANKS, SUITS
from engine.contract import Json
from engine.freecell.deal import USUAL_CELLS
from engine.freecell.notation import COLUMNS
from games.kinds.piles import Pile

_UNDEALT: Json = {
    "free": [None] * USUAL_CELLS,
    "foundations": dict.fromkeys(SUITS, 0),
    "tableau": [{"cards": []}] * len(COLUMNS),
}


def piles(view: Json | None) -> list[Pile]:
    view = view or _UNDEALT
    return [
        *(
            Pile(letter, "cell", [card] if card else [])
            for letter, card in zip("abcd", view["free"], strict=False)
        ),
        *(
            Pile(suit, "foundation", [rank + suit for rank in RANKS[:height]], suit=suit)
            for suit, height in view["foundations"].items()
        ),
        *(
            Pile(number, "column", column["cards"])
            for number, column in zip(COLUMNS, view["tableau"], strict=True)
        ),
    ]
