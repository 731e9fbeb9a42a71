"""How Klondike deals are brought to the site and copied out."""

from django.utils.translation import gettext_lazy as _

from engine.klondike.deal import normalise
from engine.klondike.formats import WRITERS
from engine.reading.cards import split_line
from games.kinds.own_deals import OwnDeals

OWN_DEALS = OwnDeals(
    normalise,
    writers=WRITERS,
    write_short=WRITERS["digits"].write,
    split_line=split_line,
    example="pysol:32001",
    formats_help=_(
        "A PySolFC board or number (pysol:32001), Solvitaire’s JSON, ShootMe’s 156 digits or "
        "layout, our own JSON, or a game’s export."
    ),
    variants_help=_(
        "Other programs’ formats don’t say the draw, so choose it here. Vegas allows one pass "
        "through the stock in draw 1, and three in draw 3."
    ),
    copy_help=_("Only our own format holds the draw, the scoring and any moves already played."),
)
