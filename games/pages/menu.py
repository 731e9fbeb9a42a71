"""Which section of the menu a page belongs to."""

from games.kinds import KINDS
from games.models import Game, Origin

_BY_FOLDER = {
    "games": "games",
    "play": "games",
    "today": "today",
    "daily": "today",
    "learn": "learn",
    "lesson": "learn",
    "lessons": "learn",
    "rules": "learn",
    "solver": "learn",
    "training": "learn",
    "races": "together",
    "challenges": "together",
    "events": "together",
    "clubs": "together",
    "watch": "together",
    "leaderboard": "leaderboards",
    "ratings": "leaderboards",
    "accounts": "player",
}
_BY_ORIGIN: dict[str, str] = {
    Origin.DAILY: "today",
    Origin.TRAINING: "learn",
    Origin.RACE: "together",
    Origin.CHALLENGE: "together",
}


def section_of(path: str, game: Game | None) -> str:
    """The page's section: by its game's origin, or else by the last known part of its path."""
    if game:
        return _BY_ORIGIN.get(game.origin, "games")
    folders = path.split("/")[1:]
    if folders[0] == "players":
        return ""
    told = [_BY_FOLDER[folder] for folder in folders if folder in _BY_FOLDER]
    if told:
        return told[-1]
    return "games" if path == "/" or folders[0] in KINDS else ""
