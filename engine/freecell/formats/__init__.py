"""Deals and games as we and other programs write them. The format is recognised from the content.

>>> (deal,) = read_deals("Game 1")
>>> write_deal(deal.setup, "rows").splitlines()[0]
'JD 2D 9H JC 5D 7H 7C 5H'
"""

from engine.freecell.formats.reading import FORMATS, read_deals
from engine.freecell.formats.writing import WRITERS, write_deal

__all__ = ["FORMATS", "WRITERS", "read_deals", "write_deal"]
