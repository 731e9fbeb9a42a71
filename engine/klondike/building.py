"""Which card may lie on which: columns build down in alternating colours."""

from engine.cards import CHILDREN, PARENTS, TWINS

__all__ = ["CHILDREN", "PARENTS", "TWINS"]
