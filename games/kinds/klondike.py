from functools import partial

from django.utils.translation import gettext_lazy as _

from engine.contract import Json
from engine.klondike import RULES, shuffle
from games.kinds.base import Kind, Variant
from games.kinds.measures import BEST_SCORE, FASTEST, FEWEST_MOVES, MOST_WINS, WIN_RATE


def _progress(view: Json) -> tuple[int, int]:
    return sum(view["foundations"].values()), sum(column["hidden"] for column in view["tableau"])


_CLASSIC = tuple(
    Variant(
        f"draw{draw}",
        RULES.kind,
        name,
        options={"draw": str(draw)},
        measures=(BEST_SCORE, FASTEST, FEWEST_MOVES, MOST_WINS, WIN_RATE),
        shuffle=partial(shuffle, draw=draw),
        has_winnable_deals=True,
    )
    for draw, name in ((1, _("Draw 1")), (3, _("Draw 3")))
)

KIND = Kind(
    RULES.kind,
    _("Klondike"),
    _CLASSIC,
    page="home",
    rules_page="klondike_rules",
    top_pace=8,
    progress=_progress,
)
