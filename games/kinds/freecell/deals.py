"""How FreeCell deals are brought to the site and copied out."""

from django.utils.translation import gettext_lazy as _

from engine.freecell.deal import normalise
from engine.freecell.formats import WRITERS
from engine.freecell.standard import split_line
from games.kinds.own_deals import OwnDeals

OWN_DEALS = OwnDeals(
    normalise,
    writers=WRITERS,
    line_format="standard",
    write_short=lambda setup: str(setup.get("number") or WRITERS["board"].write(setup)),
    split_line=split_line,
    example="617",
    formats_help=_(
        "A deal’s number, a Freecell Solver board (under way too), a board by rows, our own JSON, "
        "or a game’s export. A solution in standard notation may follow."
    ),
    variants_help=_("Other programs’ formats don’t say the number of cells, so choose it here."),
    copy_help=_("Only our own format holds the number of cells."),
)
