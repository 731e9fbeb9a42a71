"""A game as frames for the viewer."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from engine.contract import Json, Rules
from games import actions
from games.history.line import GONE
from games.history.steps import read_steps
from games.models import Game
from games.refusals import Code, RequestError

MOVES_LISTED = 250
FRAMES_A_PAGE = MOVES_LISTED + 2
"""With the frame before the first listed move, and the one after the last."""


def picture(rules: Rules[Any], state: Any, *, secrets: bool) -> Json:
    return {
        "view": rules.view(state),
        "notes": rules.notes(state),
        "secrets": rules.secrets(state) if secrets else None,
        "score": rules.score(state),
    }


def line_frames(
    rules: Rules[Any], state: Any, moves: Iterable[str], *, secrets: bool
) -> list[Json]:
    """One frame after each move of a line that the solver found."""
    result = []
    for move in moves:
        state = rules.apply(state, move)
        result.append({"action": move, **picture(rules, state, secrets=secrets)})
    return result


def whole_line(rules: Rules[Any], start: Any, moves: Iterable[str]) -> list[Json]:
    """A frame for the start and one after each move, with no hidden card shown."""
    first = {"action": "", **picture(rules, start, secrets=False)}
    return [first, *line_frames(rules, start, moves, secrets=False)]


def page_of_frames(game: Game, *, secrets: bool, since: int) -> Json:
    """One frame for each version from `since` on, where the next page starts, and the total."""
    end = min(since + FRAMES_A_PAGE, game.version + 1)
    return {
        "frames": _frames(game, secrets, since, end - 1) if since < end else [],
        "next": end if end <= game.version else None,
        "total": game.version + 1,
    }


def page_start(version: int) -> int:
    """Of the page that shows this version among the moves that are listed with it."""
    return max(0, version - version % MOVES_LISTED - 1)


def _total_moves_at(game: Game, version: int) -> int:
    depths = (depth for (depth,) in read_steps(game, "depth", last=version)) if version else ()
    return sum(abs(later - earlier) for earlier, later in pairwise(depths))


def _frames(game: Game, secrets: bool, first: int, last: int) -> list[Json]:
    asked = defaultdict(list)
    for advice in game.advice.filter(version__range=(first, last)).order_by("at"):
        asked[advice.version].append({"action": advice.action, "answer": advice.answer})
    rules, result = game.rules, []
    fields = ("depth", "version", "action", "automatic", "at", "snapshot")
    steps = list(read_steps(game, *fields, first=first, last=last))
    if not steps:
        raise RequestError(Code.FORBIDDEN, GONE)
    earlier, total_moves = steps[0][0], _total_moves_at(game, first)
    for depth, version, action, automatic, at, snapshot in steps:
        total_moves += abs(depth - earlier)
        earlier = depth
        state = rules.load(snapshot)
        elapsed = (at - (game.started_at or at)).total_seconds()
        result.append(
            {
                "version": version,
                "action": action,
                "auto": automatic,
                "seconds": round(max(0, elapsed), 3),
                "moves": rules.count_moves(state, total_moves),
                "number": rules.count_moves(state, version),
                "asked": asked[version],
                **picture(rules, state, secrets=secrets),
            }
        )
    if game.is_finished and result[-1]["action"] == actions.RESIGN:
        result[-1]["seconds"] = round(game.seconds, 3)
    return result
