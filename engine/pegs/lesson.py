"""A lesson on packages: groups of pegs that a few jumps clear, leaving all else as it was."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from engine.contract import Json
from engine.lessons import Lesson, Sequel, Step
from engine.pegs.boards import ENGLISH, Pattern, holes_of, jumps_of, pattern_of
from engine.pegs.state import State
from engine.text import Text

_JUMPS = jumps_of(ENGLISH, False)


class _Package(NamedTuple):
    title: Text
    text: Text
    line: str
    """One way to do it, which sets the goal and the holes that may be used."""
    start: str = ""
    """Left empty, it goes on from the one before."""


_PACKAGES = (
    _Package(
        Text("The three-purge"),
        Text(
            "Clear the three gold pegs, and leave the blue one where it is now. It is the helper: "
            "it jumps out over the end of the row, and later jumps back."
        ),
        "46/44 65/45 44/46",
        start="45 46 55 65",
    ),
    _Package(
        Text("The six-purge"),
        Text(
            "A block of six goes the same way. It needs a helper too: one peg and one empty hole, "
            "in line with a short side. Start by jumping into that hole."
        ),
        "57/55 54/56 37/57 57/55 36/56 56/54",
        start="36 37 46 47 54 56 57",
    ),
    _Package(
        Text("The L-purge"),
        Text(
            "For an L of six, the helper jumps across the long leg first, and back across it last."
        ),
        "43/23 31/33 34/32 51/31 31/33 23/43",
        start="31 32 33 34 41 43 51",
    ),
    _Package(
        Text("The centre game: a three"),
        Text(
            "Now the whole board, a package at a time. The empty centre lets a three-purge start."
        ),
        "64/44 52/54 44/64",
        start=" ".join(hole for hole in ENGLISH.holes if hole != "44"),
    ),
    _Package(
        Text("The centre game: a six"),
        Text("That left an empty hole beside the right arm, which is a block of six."),
        "73/53 43/63 75/73 73/53 65/63 63/43",
    ),
    _Package(
        Text("The centre game: another six"),
        Text("The top arm has its helper too."),
        "56/54 36/56 57/55 54/56 37/57 57/55",
    ),
    _Package(
        Text("The centre game: making room"),
        Text(
            "The left arm has no empty hole to start with. Begin a three-purge on the row beside "
            "it, but make only the helper’s first jump."
        ),
        "34/36",
    ),
    _Package(
        Text("The centre game: the last six"),
        Text("Now the left arm can go."),
        "15/35 45/25 13/15 15/35 23/25 25/45",
    ),
    _Package(
        Text("The centre game: back to the three"),
        Text("Finish the three-purge that you began. The helper goes home."),
        "55/35 36/34",
    ),
    _Package(
        Text("The centre game: the L"),
        Text("What is left is an L, its helper, and one more peg."),
        "43/23 31/33 34/32 51/31 31/33 23/43",
    ),
    _Package(Text("The centre game: the last jump"), Text("Into the centre."), "42/44"),
)


def _steps() -> Iterator[Step]:
    pegs = 0
    for title, text, line, start in _PACKAGES:
        first = pegs = pattern_of(start.split()) or pegs
        area = 0
        for name in line.split():
            pegs ^= sum(_JUMPS[name])
            area |= sum(_JUMPS[name])
        # Where a step only shifts the helper, that peg isn't one to be taken.
        gold = 0 if pegs & ~first else first & ~pegs
        yield Step(
            title,
            text,
            tuple(line.split()),
            setup={"board": ENGLISH.id, "start": holes_of(first), "target": holes_of(pegs)},
            also=frozenset(name for name, jump in _JUMPS.items() if not sum(jump) & ~area),
            marks=partial(_marks, area, gold),
        )


def _marks(area: Pattern, gold: Pattern, state: State) -> Json:
    """The holes that the step is played in, and the pegs that must go, wherever they jumped to."""
    for name in state.jumps:
        emptied, filled = _JUMPS[name]
        is_gold = gold & pattern_of(name.split("/")[:1])
        gold = gold & ~emptied | (filled if is_gold else 0)
    return {"area": holes_of(area), "gold": holes_of(gold)}


CENTRE_GAME = Lesson(
    "centre-game",
    Text("Learn the centre game"),
    Text(
        "Good players clear the board in packages: a few jumps that take a group of pegs and "
        "leave the rest as it was."
    ),
    tuple(_steps()),
    Sequel(Text("Play the centre game on your own"), {"puzzle": "english33-44-44"}),
    task=Text("On the pale patch, leave pegs only in the rings."),
    wrong_move=Text("Jump over one peg into an empty hole, within the pale patch."),
    dead_end=Text("That can’t be finished from here. Undo a jump."),
    finished=Text("You have solved the centre game!"),
)
