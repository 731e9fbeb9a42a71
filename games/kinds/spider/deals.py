"""How Spider deals are brought to the site and copied out."""

from random import Random

from django.utils.translation import gettext_lazy as _

from engine.spider.deal import normalise, shuffle
from engine.spider.formats import WRITERS, write_row
from engine.spider.notation import split_line
from games.kinds.own_deals import OwnDeals

OWN_DEALS = OwnDeals(
    normalise,
    writers=WRITERS,
    write_short=write_row,
    split_line=split_line,
    example=WRITERS["columns"].write(shuffle(Random(1), suits=2)),
    formats_help=_(
        "A line for each column, deepest card first, then “Stock:” and its 50 cards. Or "
        "Solvitaire’s JSON, our own JSON, or a game’s export."
    ),
    copy_help=_("Only our own format holds any moves already played."),
)
