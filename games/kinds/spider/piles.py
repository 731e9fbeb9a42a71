"""Spider's piles, for the server's first drawing of the board."""

from engine.cards import RANKS
from engine.contract import Json
from engine.spider.deal import STOCK_SIZE
from engine.spider.state import COLUMNS
from games.kinds.piles import Pile

_UNDEALT: Json = {
    "tableau": [{"hidden": 0, "cards": []}] * COLUMNS,
    "stock": STOCK_SIZE,
    "finished": [],
}


def piles(view: Json | None) -> list[Pile]:
    view = view or _UNDEALT
    return [
        Pile("stock", "stock", hidden=view["stock"]),
        Pile("runs", "finished", [rank + suit for suit in view["finished"] for rank in RANKS]),
        *(
            Pile(str(number), "column", column["cards"], column["hidden"])
            for number, column in enumerate(view["tableau"], 1)
        ),
    ]
