"""The `board` and `hint` messages, which `docs/interfaces.md` describes."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, Protocol

from engine.contract import Hint, Json, Rules
from engine.play.steps import Progress


class Shown(Progress, Protocol):
    status: Any
    assisted: Any
    paused: Any

    @property
    def is_finished(self) -> bool: ...

    @property
    def is_practice(self) -> bool: ...


def board(
    game: Shown,
    state: Any,
    auto: Sequence[str],
    *,
    started: bool,
    seconds: float,
    playing_seconds: float,
    seconds_left: float | None = None,
) -> Json:
    rules, playing = game.rules, not game.is_finished
    legal = rules.legal(state) if playing else []
    return {
        "type": "board",
        "version": game.version,
        "kind": rules.kind,
        "view": rules.view(state),
        "notes": rules.notes(state),
        "legal": legal,
        "click": rules.click(state, legal),
        "score": game.score,
        "moves": game.moves,
        "seconds": round(seconds, 3),
        "playing_seconds": round(playing_seconds, 3),
        "started": started,
        "status": str(game.status),
        "assisted": game.assisted,
        "paused": playing and game.paused,
        "practice": game.is_practice,
        "seconds_left": seconds_left,
        "stuck": playing and rules.stuck(state),
        "can_undo": playing and game.depth > 0,
        "can_redo": playing and game.depth < game.redo_depth,
        "auto": list(auto),
    }


def hint(rules: Rules[Any], snapshot: Json, found: Hint, reason: str, version: int) -> Json:
    """A plan comes with the table after each of its moves, every unseen card still face down."""
    message = {
        "type": "hint",
        "version": version,
        "assisted": True,
        "move": found.move,
        "reason": reason,
    }
    if not found.plan:
        return message
    states = []
    if rules.foresee:
        _, *states = accumulate(found.plan, rules.foresee, initial=rules.load(snapshot))
    pictures = [{"view": rules.view(state), "notes": rules.notes(state)} for state in states]
    return message | {"plan": list(found.plan), "pictures": pictures}
