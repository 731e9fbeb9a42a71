"""A peg position, with its goal and the jumps that led to it."""

from typing import NamedTuple

from engine.pegs.boards import Layout, Pattern
from engine.pegs.notation import group


class State(NamedTuple):
    board: Layout
    diagonal: bool
    pegs: Pattern
    target: Pattern
    """Empty when any single peg wins."""
    jumps: tuple[str, ...] = ()

    def won(self) -> bool:
        return self.pegs == self.target if self.target else self.pegs.bit_count() == 1

    def line(self) -> list[list[str]]:
        """The jumps so far, grouped into moves: consecutive jumps by one peg are one move."""
        return group(self.jumps)
