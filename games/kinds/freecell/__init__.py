from functools import partial

from django.utils.translation import gettext_lazy as _

from engine.cards import DECK
from engine.freecell import RULES, numbered_deal, shuffle
from engine.freecell.lessons import LESSONS
from engine.microsoft import LAST_NUMBER
from games.kinds.base import Kind, Variant
from games.kinds.freecell.bots import BOTS
from games.kinds.freecell.deals import OWN_DEALS
from games.kinds.freecell.piles import piles
from games.kinds.measures import FASTEST, FEWEST_MOVES, MOST_WINS, WIN_RATE
from games.kinds.milestones import Milestone, wins, wins_in_a_row
from games.kinds.preference import OFF_OR_ON, Preference

_VARIANTS = tuple(
    Variant(
        f"freecell{cells}",
        RULES.kind,
        name,
        options={"cells": str(cells)},
        measures=(FEWEST_MOVES, FASTEST, MOST_WINS, WIN_RATE),
        shuffle=partial(shuffle, cells=cells),
        numbered=partial(numbered_deal, cells=cells),
        has_winnable_deals=True,
        has_daily=cells == 4,
        levels=RULES.levels,
    )
    for cells, name in ((4, _("Four cells")), (3, _("Three cells")), (2, _("Two cells")))
)

KIND = Kind(
    RULES.kind,
    _("FreeCell"),
    _VARIANTS,
    tagline=_("Every card face up"),
    own_deals=OWN_DEALS,
    numbers=range(1, LAST_NUMBER + 1),
    has_par=True,
    milestones=(
        Milestone("freecell-10", _("Win 10 FreeCell games in a row"), wins_in_a_row, 10),
        Milestone("freecell2", _("Win FreeCell with two cells"), wins("freecell2")),
    ),
    preferences=(
        Preference("rise", _("Send safe cards up by themselves"), {"on": _("On"), "off": _("Off")}),
        Preference("light", _("Light the next cards to go up"), OFF_OR_ON),
    ),
    bots=BOTS,
    top_pace=8,
    lessons=LESSONS,
    piles=piles,
    progress=lambda view: (sum(view["foundations"].values()), 0),
    cards=len(DECK),
    columns=(7, 7, 7, 7, 6, 6, 6, 6),
)
