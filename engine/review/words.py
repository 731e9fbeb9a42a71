"""A review's moves and reasons in words: the game's own, or else its notation."""

from collections.abc import Sequence

from engine.contract import Reason, Rules, S
from engine.review.findings import Mistake
from engine.text import Text


def say_moves(rules: Rules[S], state: S, moves: Sequence[str]) -> Text:
    if rules.teacher is None:
        return Text("play %(move)s", move=moves[0])
    return rules.teacher.say_moves(state, moves)


def say_better(rules: Rules[S], state: S, mistake: Mistake) -> Text:
    teacher = rules.teacher
    if teacher and teacher.say_aim and mistake["aim"] is not None:
        return teacher.say_aim(mistake["aim"])
    better = say_moves(rules, state, mistake["better"])
    reason = mistake["reason"]
    # It isn't about the piece that the reason names, so its merit is in what it leaves undone.
    if rules.unseen(state) and reason and reason["piece"] not in " ".join(mistake["better"]):
        return Text("hold that move back, and %(better)s", better=better)
    return better


def say_reason(rules: Rules[S], state: S, move: str | None, reason: Reason | None) -> Text | None:
    return rules.teacher.say_reason(state, move, reason) if rules.teacher and reason else None
