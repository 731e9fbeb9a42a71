"""Deals as we and other programs write them. The format is recognised from the content.

>>> (deal,) = read_deals("pysol:32001")
>>> write_deal(deal.setup, "pysol").splitlines()[1:3]
['2C', '<6S> QC']
"""

from engine.klondike.formats.reading import FORMATS, read_deals
from engine.klondike.formats.writing import WRITERS, write_deal

__all__ = ["FORMATS", "WRITERS", "read_deals", "write_deal"]
