"""A lesson on packages: groups of pegs that a few jumps clear, leaving all else as it was."""

from dataclasses import dataclass

from engine.contract import Json
from engine.pegs.boards import ENGLISH, Pattern, holes_of, jumps_of, pattern_of
from engine.text import Text

_JUMPS = jumps_of(ENGLISH, False)


@dataclass(frozen=True)
class Step:
    title: Text
    text: Text
    line: str
    """One way to do it, which sets the goal and the holes that may be used."""
    start: str = ""
    """Left empty, the step goes on from the one before."""


STEPS = (
    Step(
        Text("The three-purge"),
        Text(
            "Clear the three gold pegs, and leave the blue one where it is now. It is the helper: "
            "it jumps out over the end of the row, and later jumps back."
        ),
        "46/44 65/45 44/46",
        start="45 46 55 65",
    ),
    Step(
        Text("The six-purge"),
        Text(
            "A block of six goes the same way. It needs a helper too: one peg and one empty hole, "
            "in line with a short side. Start by jumping into that hole."
        ),
        "57/55 54/56 37/57 57/55 36/56 56/54",
        start="36 37 46 47 54 56 57",
    ),
    Step(
        Text("The L-purge"),
        Text(
            "For an L of six, the helper jumps across the long leg first, and back across it last."
        ),
        "43/23 31/33 34/32 51/31 31/33 23/43",
        start="31 32 33 34 41 43 51",
    ),
    Step(
        Text("The centre game: a three"),
        Text(
            "Now the whole board, a package at a time. The empty centre lets a three-purge start."
        ),
        "64/44 52/54 44/64",
        start=" ".join(hole for hole in ENGLISH.holes if hole != "44"),
    ),
    Step(
        Text("The centre game: a six"),
        Text("That left an empty hole beside the right arm, which is a block of six."),
        "73/53 43/63 75/73 73/53 65/63 63/43",
    ),
    Step(
        Text("The centre game: another six"),
        Text("The top arm has its helper too."),
        "56/54 36/56 57/55 54/56 37/57 57/55",
    ),
    Step(
        Text("The centre game: making room"),
        Text(
            "The left arm has no empty hole to start with. Begin a three-purge on the row beside "
            "it, but make only the helper’s first jump."
        ),
        "34/36",
    ),
    Step(
        Text("The centre game: the last six"),
        Text("Now the left arm can go."),
        "15/35 45/25 13/15 15/35 23/25 25/45",
    ),
    Step(
        Text("The centre game: back to the three"),
        Text("Finish the three-purge that you began. The helper goes home."),
        "55/35 36/34",
    ),
    Step(
        Text("The centre game: the L"),
        Text("What is left is an L, its helper, and one more peg."),
        "43/23 31/33 34/32 51/31 31/33 23/43",
    ),
    Step(Text("The centre game: the last jump"), Text("Into the centre."), "42/44"),
)


def exercises() -> list[Json]:
    """Each step with every position that its holes allow, so that a page needs no rules."""
    made, pegs = [], 0
    for step in STEPS:
        start = pegs = pattern_of(step.start.split()) or pegs
        area = 0
        for name in step.line.split():
            pegs ^= sum(_JUMPS[name])
            area |= sum(_JUMPS[name])
        positions: dict[str, Json] = {}
        _explore(start, pegs, area, positions)
        made.append(
            {
                "start": _key(start),
                "goal": _key(pegs),
                "package": holes_of(start & ~pegs),
                "area": holes_of(area),
                "positions": positions,
            }
        )
    return made


def _explore(pegs: Pattern, goal: Pattern, area: Pattern, positions: dict[str, Json]) -> bool:
    """Records where each jump leads, and one that keeps the goal in reach. Is there any?"""
    if _key(pegs) not in positions:
        after = {
            name: pegs ^ emptied ^ filled
            for name, (emptied, filled) in _JUMPS.items()
            if pegs != goal
            and pegs & (emptied | filled) == emptied
            and not (emptied | filled) & ~area
        }
        good = [name for name in after if _explore(after[name], goal, area, positions)]
        positions[_key(pegs)] = {
            "jumps": {name: _key(position) for name, position in after.items()},
            "hint": good[0] if good else None,
        }
    return pegs == goal or positions[_key(pegs)]["hint"] is not None


def _key(pegs: Pattern) -> str:
    return " ".join(holes_of(pegs))
