"""What the table shows, which is everything."""

from engine.cards import SUITS
from engine.contract import Json
from engine.freecell.state import Column, State, last_run


def player_view(state: State) -> Json:
    return {
        "cells": len(state.cells),
        "free": list(state.cells),
        "tableau": [{"cards": list(column), "runs": _runs(column)} for column in state.columns],
        "foundations": dict(zip(SUITS, state.foundations, strict=True)),
        "wanted": state.wanted(),
        "can_move": state.room(),
        "can_move_to_empty": state.room(to_empty_column=True) if state.empty_columns else None,
    }


def _runs(column: Column) -> list[int]:
    """The lengths of a column's runs, the buried one first."""
    size = len(last_run(column))
    return [*_runs(column[:-size]), size] if column else []
