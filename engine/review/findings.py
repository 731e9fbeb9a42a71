"""What a review finds, as it is stored."""

from typing import NotRequired, TypedDict

from engine.contract import Reason, Verdict

FORMAT = 2
MISTAKE = 0.10
BLUNDER = 0.25
"""How far under the best move's chance each one is."""
DETOUR = "detour"
"""The kind of reason that a `Detour` has."""
OVERLOOKED, GIVEN_UP = "overlooked", "given_up"
"""The kinds of reason of an overlooked move: the game went on later, or it ended there."""


class Detour(TypedDict):
    """A win from the position before a move, which is shorter than the game's own."""

    line: list[str]
    shorter: int
    played: int
    """The game's move count at the end of this line, and at the end of its own."""
    cost: NotRequired[int]
    """Where the distance left is charted: how many moves this one added to the shortest win."""


class Mistake(TypedDict):
    at: int
    chance: float
    better: list[str]
    better_chance: float
    aim: str | None
    reason: Reason | None
    detour: NotRequired[Detour]
    plan: NotRequired[list[str]]
    """With nothing hidden: the win that `better` begins, which shows what it is for."""
    goal: NotRequired[list[int]]
    """Of a sure gain that was let go. `better` is then the whole line that makes it."""


class Luck(TypedDict):
    at: int
    """The move that showed something."""
    chance: float
    """Once it was seen."""


class Marks(TypedDict):
    """What a game's moves were worth. They are numbered from 1."""

    mistakes: list[Mistake]
    accuracy: float
    choices: int
    """How many the accuracy rests on."""


class Coaching(Marks):
    """The marks of a game that hides something, for its first `len(chances)` moves."""

    chances: list[float]
    luck: list[Luck]


class Gains(Marks):
    """The marks of a game that is judged by its sure gains, for its first `len(progress)` moves."""

    progress: list[float]


class Exact(Marks):
    """The marks of a game that hides nothing."""

    is_whole: bool
    """Whether the search ended before its time did."""
    distances: NotRequired[list[int]]
    """The moves of the shortest win found, from the opening and each later winnable position."""


class Findings(TypedDict):
    """A review, as it is stored. Positions are counted in moves from the start of the line."""

    format: int
    deal: str
    winnable: int | None
    lost: int | None
    line: list[str]
    """Wins from the last winnable position."""
    hint_agreed: bool
    """Whether the hint would have made the losing move too."""
    cause: Reason | None
    """What made the losing move lose or, if no move did, the opening position."""
    coaching: NotRequired[Coaching]
    gains: NotRequired[Gains]
    exact: NotRequired[Exact]
    hurried: NotRequired[bool]
    """Whether it had less time than a review may have."""


def bare(deal: Verdict, winnable: int | None = None, lost: int | None = None) -> Findings:
    """Findings with no winning line, cause or marks."""
    return Findings(
        format=FORMAT,
        deal=deal,
        winnable=winnable,
        lost=lost,
        line=[],
        hint_agreed=False,
        cause=None,
    )


def lost_at(findings: Findings) -> int | None:
    """The move that lost the deal, if the solver narrowed it down to one."""
    winnable, lost = findings["winnable"], findings["lost"]
    return lost if winnable is not None and lost == winnable + 1 else None


def is_settled(findings: Findings, length: int) -> bool:
    """Whether more time couldn't say better where a game of this many moves was lost."""
    return findings["winnable"] == length or findings["lost"] == 0 or bool(lost_at(findings))


def marks_of(findings: Findings) -> Marks | None:
    return findings.get("coaching") or findings.get("gains") or findings.get("exact")


def curve_of(findings: Findings) -> list[float] | None:
    """A figure for each move that was weighed by the seen pieces, in a game that hides some."""
    if "coaching" in findings:
        return findings["coaching"]["chances"]
    return findings["gains"]["progress"] if "gains" in findings else None


def distances_in(findings: Findings) -> list[int]:
    return findings["exact"].get("distances", []) if "exact" in findings else []


def mistakes_of(findings: Findings) -> list[Mistake]:
    marks = marks_of(findings)
    return marks["mistakes"] if marks else []


def is_overlooked(mistake: Mistake) -> bool:
    return mistake["reason"] is not None and mistake["reason"]["kind"] in (OVERLOOKED, GIVEN_UP)


def is_given_up(mistake: Mistake) -> bool:
    return mistake["reason"] is not None and mistake["reason"]["kind"] == GIVEN_UP


def accuracy_in(findings: Findings) -> float | None:
    """The accuracy, or None if no move was a choice."""
    marks = marks_of(findings)
    return marks["accuracy"] if marks and marks["choices"] else None
