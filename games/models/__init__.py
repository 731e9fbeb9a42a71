"""Stored data. Models hold no game logic: services write them and selectors read them."""

from games.models.deals import Deal, Level
from games.models.games import Game, HeldWin, Origin, Review, Standing, Status
from games.models.players import Departure, Player
from games.models.site import Invitation, Report, SettingChange
from games.models.steps import Advice, Step
from games.models.totals import DayTotals, Entry, Recount, Totals

__all__ = [
    "Advice",
    "DayTotals",
    "Deal",
    "Departure",
    "Entry",
    "Game",
    "HeldWin",
    "Invitation",
    "Level",
    "Origin",
    "Player",
    "Recount",
    "Report",
    "Review",
    "SettingChange",
    "Standing",
    "Status",
    "Step",
    "Totals",
]
