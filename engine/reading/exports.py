"""A game's export, read as its setup and the line that was played."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from engine.contract import Json
from engine.documents import Line
from engine.reading.found import Fault, Found, ObjectReader, line_of_key
from engine.text import Text, excerpt

EXPORT = Text("A game’s export")


def is_export(value: Json) -> bool:
    return "setup" in value and isinstance(value["setup"], dict | None)


def read_export(value: Json, source: Sequence[Line], kind: str, read: ObjectReader) -> Found:
    named = {} if value.get("id") is None else {"id": value["id"]}
    try:
        if value.get("kind", kind) != kind:
            reason = Text("It is of another game: %(kind)s.", kind=excerpt(value["kind"]))
            raise Fault(line_of_key("kind", source), reason)
        if value["setup"] is None:
            reason = Text("It holds no deal. A daily deal is left out until its day is over.")
            raise Fault(line_of_key("setup", source), reason)
        played = _final_line(value.get("steps") or [], line_of_key("steps", source))
    except Fault as fault:
        return Found(fault.line, EXPORT, named, fault.reason)
    return replace(read(named | value["setup"], source), format=EXPORT, played=played)


def _final_line(steps: Any, line: int) -> list[str]:
    """The moves that weren't taken back. Automatic ones are undone and redone with their cause."""
    if not isinstance(steps, list) or not all(
        isinstance(step, dict) and isinstance(step.get("action"), str) for step in steps
    ):
        raise Fault(line, Text("“steps” must be a list of objects, each with an “action”."))
    turns: list[list[str]] = []
    depth = 0
    for step in steps:
        action = step["action"].lower()
        if action in ("undo", "redo", "restart"):
            depth = {"undo": max(0, depth - 1), "redo": min(len(turns), depth + 1)}.get(action, 0)
        elif step.get("auto") and depth:
            turns[depth - 1].append(step["action"])
        elif action != "resign":
            turns[depth:] = [[step["action"]]]
            depth += 1
    return [move for turn in turns[:depth] for move in turn]
