"""A review's moves and reasons in words: the game's own, or else its notation."""

from collections.abc import Sequence

from engine.contract import Reason, Rules, S, Tip
from engine.review.findings import DETOUR, Mistake
from engine.text import Text

DETOUR_TIP = Tip(
    Text("Taking the long way"),
    Text("Everything is in view, so plan a few moves ahead, and prefer one that does two jobs."),
)


def say_moves(rules: Rules[S], state: S, moves: Sequence[str]) -> Text:
    if rules.teacher is None:
        return Text("play %(move)s", move=moves[0])
    return rules.teacher.say_moves(state, moves)


def say_played(rules: Rules[S], state: S, move: str) -> Text:
    if rules.teacher and rules.teacher.say_played:
        return rules.teacher.say_played(state, move)
    return say_moves(rules, state, [move])


def say_better(rules: Rules[S], state: S, mistake: Mistake) -> Text:
    teacher = rules.teacher
    if teacher and teacher.say_aim and mistake["aim"] is not None:
        return teacher.say_aim(mistake["aim"])
    better = say_moves(rules, state, mistake.get("plan", mistake["better"]))
    reason = mistake["reason"]
    # It isn't about the piece that the reason names, so its merit is in what it leaves undone.
    if rules.unseen(state) and reason and reason["piece"] not in " ".join(mistake["better"]):
        return Text("hold that move back, and %(better)s", better=better)
    return better


def say_reason(rules: Rules[S], state: S, move: str | None, reason: Reason | None) -> Text | None:
    return rules.teacher.say_reason(state, move, reason) if rules.teacher and reason else None


def say_why(rules: Rules[S], state: S, move: str, mistake: Mistake) -> Text | None:
    """What was wrong with the move, if the review can tell."""
    if (detour := mistake.get("detour")) and "cost" in detour:
        return Text(
            "The move played cost %(cost)s moves: the shortest win found takes %(left)s from here, "
            "but %(longer)s by way of that move.",
            cost=detour["cost"],
            left=len(detour["line"]),
            longer=len(detour["line"]) + detour["cost"],
        )
    if detour:
        return Text(
            "The final line has %(played)s moves. The better move wins with %(shorter)s in all.",
            played=detour["played"],
            shorter=detour["shorter"],
        )
    return say_reason(rules, state, move, mistake["reason"])


def tip_for(rules: Rules[S], reason: Reason | None) -> Tip | None:
    tips = {DETOUR: DETOUR_TIP, **(rules.teacher.tips if rules.teacher else {})}
    return tips.get(reason["kind"]) if reason else None
