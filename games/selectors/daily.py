"""A player's attempts at the daily deals."""

from datetime import date, timedelta

from games import policy
from games.models import Game, Origin, Player

ARCHIVE_DAYS = 730


def first_day() -> date:
    """The oldest day that can be played."""
    return policy.today() - timedelta(ARCHIVE_DAYS)


def attempts(player: Player | None, mode: str) -> dict[date, Game]:
    if player is None:
        return {}
    games = player.games.filter(origin=Origin.DAILY).select_related("deal")
    # The mode is checked here so that the database reads only the player's daily games.
    return {
        game.deal.day: game
        for game in games.defer("snapshot", "deal__setup")
        if game.deal.day and game.mode == mode
    }


def streaks(by_day: dict[date, Game]) -> tuple[int, int]:
    """The current and the best run of daily deals won on their own day."""
    runs: dict[date, int] = {}
    for day, game in sorted(by_day.items()):
        if game.is_won and game.finished_at and game.finished_at.date() == day:
            runs[day] = runs.get(day - timedelta(1), 0) + 1
    today = policy.today()
    is_settled = today in by_day and by_day[today].is_finished
    current = runs.get(today if is_settled else today - timedelta(1), 0)
    return current, max(runs.values(), default=0)
