"""Every game, by the name that is stored with it."""

from typing import Any

from engine import klondike, pegs
from engine.contract import Rules

GAMES: dict[str, Rules[Any]] = {rules.kind: rules for rules in (klondike.RULES, pegs.RULES)}
