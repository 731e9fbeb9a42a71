from functools import partial

from django.utils.translation import gettext_lazy as _

from engine.cards import KING
from engine.contract import Json
from engine.spider import RULES, shuffle
from engine.spider.deal import COLUMN_SIZES
from engine.spider.easy_deal import easy_deal
from engine.spider.lessons import LESSONS
from engine.spider.state import RUN_POINTS, RUNS, START_SCORE
from games.kinds.base import Kind, Variant
from games.kinds.measures import BEST_SCORE, FASTEST, FEWEST_MOVES, MOST_WINS, WIN_RATE
from games.kinds.milestones import Milestone, wins
from games.kinds.solving import Bot, Bots, Budgets
from games.kinds.spider.deals import OWN_DEALS
from games.kinds.spider.piles import piles


def _progress(view: Json) -> tuple[int, int]:
    return KING * len(view["finished"]), sum(column["hidden"] for column in view["tableau"])


_VARIANTS = tuple(
    Variant(
        f"spider{suits}",
        RULES.kind,
        name,
        options={"suits": str(suits)},
        measures=(BEST_SCORE, FASTEST, FEWEST_MOVES, MOST_WINS, WIN_RATE),
        shuffle=partial(shuffle, suits=suits),
        has_winnable_deals=True,
        easy_deal=partial(easy_deal, suits=suits),
        has_daily=suits == 2,
        levels=RULES.levels,
        scores=range(START_SCORE + RUNS * RUN_POINTS),
    )
    for suits, name in ((1, _("One suit")), (2, _("Two suits")), (4, _("Four suits")))
)

KIND = Kind(
    RULES.kind,
    _("Spider"),
    _VARIANTS,
    milestones=(
        Milestone("spider2", _("Win Spider with two suits"), wins("spider2")),
        Milestone("spider4", _("Win Spider with four suits"), wins("spider4")),
    ),
    tagline=_("Two decks, ten columns"),
    lessons=LESSONS,
    own_deals=OWN_DEALS,
    # A deal that the solver doesn't win at once takes far longer than a fresh one would.
    budgets=Budgets(shuffle=1.0, verdict=1.0),
    bots=Bots(easy=Bot(6.0, slips=0.06), medium=Bot(3.5, slips=0.02), hard=Bot(2.0)),
    top_pace=8,
    piles=piles,
    progress=_progress,
    cards=RUNS * KING,
    face_down=sum(COLUMN_SIZES) - len(COLUMN_SIZES),
    tracks_share=True,
    columns=COLUMN_SIZES,
    race_minutes=(10, 20, 30, 45, 60),
)
