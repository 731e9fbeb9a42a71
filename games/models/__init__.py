"""Stored data. Models hold no game logic: services write them and selectors read them."""

from games.models.challenges import Challenge
from games.models.chores import GAME_TASKS, Chore, Task
from games.models.clubs import Club, Member, Notice
from games.models.deals import Deal, Level
from games.models.events import Entrant, Event, Pace, Round, Score
from games.models.friends import Friend
from games.models.games import Game, HeldWin, Origin, Review, Standing, Status
from games.models.players import Player
from games.models.site import Invitation, Report, SettingChange
from games.models.steps import Advice, Pack, Step
from games.models.texts import Nickname, TextReport
from games.models.together import Race, Rating, RatingChange, Seat, Strength, WhyUnrated, new_code
from games.models.totals import DailyTotals, DayTotals, Entry, Totals
from games.models.training import Attempt, Position, Trainee

__all__ = [
    "GAME_TASKS",
    "Advice",
    "Attempt",
    "Challenge",
    "Chore",
    "Club",
    "DailyTotals",
    "DayTotals",
    "Deal",
    "Entrant",
    "Entry",
    "Event",
    "Friend",
    "Game",
    "HeldWin",
    "Invitation",
    "Level",
    "Member",
    "Nickname",
    "Notice",
    "Origin",
    "Pace",
    "Pack",
    "Player",
    "Position",
    "Race",
    "Rating",
    "RatingChange",
    "Report",
    "Review",
    "Round",
    "Score",
    "Seat",
    "SettingChange",
    "Standing",
    "Status",
    "Step",
    "Strength",
    "Task",
    "TextReport",
    "Totals",
    "Trainee",
    "WhyUnrated",
    "new_code",
]
