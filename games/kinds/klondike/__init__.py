from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext_lazy as _

from engine.contract import Json
from engine.klondike import RULES, shuffle
from engine.klondike.first_deal import first_deal
from engine.klondike.lessons import LESSONS
from engine.klondike.scoring import VEGAS, VEGAS_START
from games import policy
from games.kinds.base import Kind, Variant
from games.kinds.klondike.deals import OWN_DEALS
from games.kinds.klondike.piles import piles
from games.kinds.measures import (
    BEST_SCORE,
    FASTEST,
    FEWEST_MOVES,
    MOST_WINS,
    WIN_RATE,
    is_dealt_to_an_account,
)
from games.kinds.milestones import Milestone, wins
from games.kinds.preference import OFF_OR_ON, Preference
from games.kinds.ranking import Measure, mean_score
from games.kinds.solving import Bot, Bots
from games.models import Totals

MEAN_SCORE = Measure(
    "mean",
    _("Mean score"),
    _(
        "Over all the deals dealt while signed in, touched or not, from 10 deals. "
        "An assisted game counts as −52. Ties go to more deals."
    ),
    ("mean", "deals"),
    mean_score(forfeit=VEGAS_START),
    takes=is_dealt_to_an_account,
    is_average=True,
)
BEST_GAME = replace(
    BEST_SCORE,
    explanation=_(
        "Each player’s highest score, won or not. Ties go to the faster, then to fewer moves."
    ),
    takes=lambda game: game.started_at is not None and policy.may_rank(game),
)


def _progress(view: Json) -> tuple[int, int]:
    return sum(view["foundations"].values()), sum(column["hidden"] for column in view["tableau"])


_CLASSIC = tuple(
    Variant(
        f"draw{draw}",
        RULES.kind,
        name,
        options={"draw": str(draw), "scoring": "classic"},
        measures=(BEST_SCORE, FASTEST, FEWEST_MOVES, MOST_WINS, WIN_RATE),
        shuffle=partial(shuffle, draw=draw),
        has_winnable_deals=True,
        first_deal=first_deal if draw == 1 else None,
        has_daily=True,
        levels=RULES.levels,
        scores=range(750),
    )
    for draw, name in ((1, _("Draw 1")), (3, _("Draw 3")))
)
_VEGAS = tuple(
    Variant(
        f"vegas{draw}",
        RULES.kind,
        name,
        options={"draw": str(draw), "scoring": VEGAS},
        measures=(MEAN_SCORE, BEST_GAME, MOST_WINS),
        shuffle=partial(shuffle, draw=draw, scoring=VEGAS),
        keeps_balance=True,
        scores=range(VEGAS_START, 209),
    )
    for draw, name in ((1, _("Vegas, draw 1")), (3, _("Vegas, draw 3")))
)


def _vegas_profits(totals: Sequence[Totals]) -> int:
    vegas = {variant.id for variant in _VEGAS}
    return sum(each.best_score > 0 for each in totals if each.mode in vegas)


KIND = Kind(
    RULES.kind,
    _("Klondike"),
    (*_CLASSIC, *_VEGAS),
    urls="games.kinds.klondike.urls",
    page="home",
    lessons=LESSONS,
    own_deals=OWN_DEALS,
    solver_page="klondike_solver",
    tagline=_("The classic solitaire"),
    milestones=(
        Milestone("draw3", _("Win Klondike in draw 3"), wins("draw3")),
        Milestone("vegas-profit", _("End a Vegas game above zero"), _vegas_profits),
    ),
    preferences=(
        Preference("safe", _("Send safe cards up by themselves"), OFF_OR_ON),
        Preference(
            "stock",
            _("The stock on a tall phone"),
            {"top": _("At the top"), "bottom": _("By my thumb")},
        ),
    ),
    bots=Bots(
        # The last legal move is the draw, while there is one.
        easy=Bot(5.5, looks_ahead=False, slips=0.2, slip=lambda randomness, legal: legal[-1]),
        medium=Bot(2.6, looks_ahead=False),
    ),
    top_pace=8,
    piles=piles,
    progress=_progress,
    cards=52,
    face_down=21,
    columns=(1, 2, 3, 4, 5, 6, 7),
)
