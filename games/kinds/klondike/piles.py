"""Klondike's piles, for the server's first drawing of the board."""

from engine.cards import DECK, RANKS, SUITS
from engine.contract import Json
from games.kinds.piles import Pile

_UNDEALT: Json = {
    "tableau": [{"hidden": 0, "cards": []}] * 7,
    "foundations": dict.fromkeys(SUITS, 0),
    "stock": len(DECK),
    "waste": [],
    "waste_size": 0,
}


def piles(view: Json | None) -> list[Pile]:
    view = view or _UNDEALT
    return [
        Pile("stock", "stock", hidden=view["stock"]),
        Pile("waste", "waste", view["waste"], view["waste_size"] - len(view["waste"])),
        *(
            Pile(suit, "foundation", [rank + suit for rank in RANKS[:height]], suit=suit)
            for suit, height in view["foundations"].items()
        ),
        *(
            Pile(str(number), "column", column["cards"], column["hidden"], rank="K")
            for number, column in enumerate(view["tableau"], 1)
        ),
    ]
