"""A game from start to end: as frames for the viewer, and as an export."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from engine.contract import Json, Rules
from games import actions, policy
from games.models import Game

EXPORT_FORMAT = 1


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


def frames(game: Game, *, secrets: bool, since: int = 0) -> list[Json]:
    """One frame for each version from `since` on."""
    asked = defaultdict(list)
    for advice in game.advice.filter(version__gte=since).order_by("at"):
        asked[advice.version].append({"action": advice.action, "answer": advice.answer})
    rules, result = game.rules, []
    steps = game.steps.order_by("version")
    depths = [0, *steps.filter(version__lt=since).values_list("depth", flat=True)]
    depth, effort = depths[-1], sum(abs(a - b) for a, b in pairwise(depths))
    for step in steps.filter(version__gte=since):
        effort += abs(step.depth - depth)
        depth = step.depth
        state = rules.load(step.snapshot)
        elapsed = (step.at - (game.started_at or step.at)).total_seconds()
        result.append(
            {
                "version": step.version,
                "action": step.action,
                "auto": step.automatic,
                "seconds": round(max(0, elapsed), 3),
                "moves": rules.count_moves(state, effort),
                "asked": asked[step.version],
                **picture(rules, state, secrets=secrets),
            }
        )
    if game.is_finished and result and result[-1]["action"] == actions.RESIGN:
        result[-1]["seconds"] = round(game.seconds, 3)
    return result


def result_of(game: Game) -> Json:
    return {
        "status": str(game.status),
        "score": game.score,
        "moves": game.moves,
        "seconds": round(game.seconds, 3),
        "playing_seconds": round(game.playing_seconds, 3),
        "assisted": game.assisted,
        "practice": game.is_practice,
    }


def sealed_export(game: Game, note: str) -> Json:
    """The result alone, while the cards and the moves would give the deal away."""
    assert game.deal.day is not None
    return {
        "format": EXPORT_FORMAT,
        "id": str(game.uuid),
        "kind": game.kind,
        "setup": None,
        "rules": game.revision,
        "steps": [],
        "advice": [],
        "result": result_of(game),
        "sealed_until": policy.end_of(game.deal.day).isoformat(),
        "note": note,
    }


def export(game: Game) -> Json:
    steps = game.steps.filter(version__gt=0).order_by("version")
    advice = game.advice.order_by("at")
    return {
        "format": EXPORT_FORMAT,
        "id": str(game.uuid),
        "kind": game.kind,
        "setup": {"id": str(game.uuid), **game.deal.setup},
        "rules": game.revision,
        "steps": [
            {"action": action, "at": at.isoformat(), "auto": automatic}
            for action, at, automatic in steps.values_list("action", "at", "automatic")
        ],
        "advice": [
            {"version": version, "action": action, "answer": answer, "at": at.isoformat()}
            for version, action, answer, at in advice.values_list(
                "version", "action", "answer", "at"
            )
        ],
        "result": result_of(game),
    }
