"""What a training position teaches: why its natural move loses, and so its theme."""

from collections.abc import Sequence
from typing import TypedDict

from engine.contract import Reason, Rules, S, Tip


class Slip(TypedDict):
    """A move that loses the win."""

    move: str
    reason: Reason


def slip_of(rules: Rules[S], state: S, move: str, win: Sequence[str]) -> Slip | None:
    """A losing move with its reason, if the game can tell one from a line that wins instead."""
    explain = rules.teacher and rules.teacher.why_it_lost
    reason = explain(state, move, win) if explain and win else None
    return Slip(move=move, reason=reason) if reason else None


def trap_of(rules: Rules[S], state: S, solution: Sequence[str]) -> Slip | None:
    """The natural move of a training position."""
    natural = rules.quick_hint(state)
    return slip_of(rules, state, natural.move, solution) if natural and natural.move else None


def theme_of(rules: Rules[S], reason: Reason | None) -> str:
    """The theme under which a mistake is practised; empty if there is none."""
    return rules.trainer.themes.get(reason["kind"], "") if rules.trainer and reason else ""


def themes_of(rules: Rules[S]) -> dict[str, Tip]:
    if not (rules.trainer and rules.teacher):
        return {}
    return {theme: rules.teacher.tips[theme] for theme in rules.trainer.themes.values()}
