"""What a review finds, as it is stored."""

from typing import NotRequired, TypedDict

from engine.contract import Reason

FORMAT = 2
MISTAKE = 0.10
BLUNDER = 0.25
"""How far under the best move's chance each one is."""


class Mistake(TypedDict):
    at: int
    chance: float
    better: list[str]
    better_chance: float
    aim: str | None
    reason: Reason | None


class Luck(TypedDict):
    at: int
    """The move that showed something."""
    chance: float
    """Once it was seen."""


class Coaching(TypedDict):
    """What is known of a game's first `len(chances)` moves, which are numbered from 1."""

    chances: list[float]
    mistakes: list[Mistake]
    luck: list[Luck]
    accuracy: float
    choices: int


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
    coaching: NotRequired[Coaching]
    cause: NotRequired[Reason | None]
    """What made the losing move lose or, if no move did, the opening position."""
    hurried: NotRequired[bool]
    """Whether it had less time than a review may have."""


def lost_at(findings: Findings) -> int | None:
    """The move that lost the deal, if the solver narrowed it down to one."""
    winnable, lost = findings["winnable"], findings["lost"]
    return lost if winnable is not None and lost == winnable + 1 else None


def is_settled(findings: Findings, length: int) -> bool:
    """Whether more time couldn't say better where a game of this many moves was lost."""
    return findings["winnable"] == length or findings["lost"] == 0 or bool(lost_at(findings))


def mistakes_of(findings: Findings) -> list[Mistake]:
    """In a game that hides nothing, and so has no coach, the losing move is the one mistake."""
    if "coaching" in findings:
        return findings["coaching"]["mistakes"]
    at, better = lost_at(findings), findings["line"][:1]
    if at is None or not better or "cause" not in findings:
        return []
    reason = findings["cause"]
    return [Mistake(at=at, chance=0, better=better, better_chance=1, aim=None, reason=reason)]
