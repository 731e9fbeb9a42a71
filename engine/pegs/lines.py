"""A written line of play, read against the position that it starts from."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.contract import Refusal, Unreadable
from engine.pegs import rules
from engine.pegs.notation import Written, check_length, not_a_jump, read_jump, scan, split
from engine.pegs.state import State
from engine.text import Text

_CLEARLY_FURTHER = 3
"""So many more legal jumps show which way a line was counted, even if it has a slip later."""


class Reading(NamedTuple):
    written: list[Written]
    from_bottom: bool

    @property
    def remark(self) -> Text | None:
        if not self.from_bottom:
            return None
        return Text("Rows were counted from the bottom, as the line isn’t legal from the top.")


def read(state: State, line: str | list[str], *, rows_from_top: bool = False) -> Reading:
    """Algebraic rows count from the top, unless only the other way is legal.

    `rows_from_top` is for a writer who is known to count that way, and whose slip is a slip.
    """
    check_length("".join(line))
    written = list(scan(line, has_title=True) if isinstance(line, str) else _scan_list(line))
    if rows_from_top:
        return Reading(written, from_bottom=False)
    jumps = [jump for jump in written if jump.landing]
    top, bottom = (_legal_length(state, jumps, from_bottom) for from_bottom in (False, True))
    return Reading(written, top < bottom == len(jumps) or bottom >= top + _CLEARLY_FURTHER)


def play(state: State, line: str | list[str]) -> State:
    return follow(state, read(state, line))


def follow(state: State, reading: Reading) -> State:
    """Raises `Unreadable` or `Illegal`, with the number of the move at fault."""
    for jump in reading.written:
        try:
            if not jump.landing:
                raise not_a_jump(jump.origin)
            state = rules.apply(state, jump.action(reading.from_bottom))
        except Refusal as refusal:
            raise type(refusal)(
                Text("Move %(number)s: %(reason)s", number=jump.move, reason=refusal.reason)
            ) from None
    return state


def _scan_list(items: list[str]) -> Iterator[Written]:
    for number, item in enumerate(items, 1):
        jumps = list(scan(item))
        if not jumps or not jumps[-1].landing:
            try:
                jumps = [Written(0, number, *split(read_jump(item)))]
            except Unreadable:
                jumps = jumps or [Written(0, number, item)]
        yield from (jump._replace(move=number) for jump in jumps)


def _legal_length(state: State, jumps: list[Written], from_bottom: bool) -> int:
    for length, jump in enumerate(jumps):
        try:
            state = rules.apply(state, jump.action(from_bottom))
        except Refusal:
            return length
    return len(jumps)
