"""A position as compact JSON, and back. Stored games depend on this format."""

from engine.cards import unpack
from engine.contract import Json, check_format
from engine.freecell.state import State

FORMAT = 1


def dump(state: State) -> Json:
    return {
        "format": FORMAT,
        "columns": ",".join("".join(column) for column in state.columns),
        "cells": ",".join(card or "" for card in state.cells),
        "up": list(state.foundations),
    }


def load(snapshot: Json) -> State:
    check_format(snapshot, FORMAT)
    return State(
        tuple(unpack(text) for text in snapshot["columns"].split(",")),
        tuple(text or None for text in snapshot["cells"].split(",")),
        tuple(snapshot["up"]),
    )
