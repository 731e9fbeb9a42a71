"""A player's attempts at the daily deals."""

from calendar import monthrange
from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta

from games import policy
from games.kinds.base import Variant
from games.kinds.leaderboards import counting
from games.kinds.ranking import is_ranked_win
from games.models import Deal, Entry, Game, Level, Origin, Player
from games.stats.selectors.leaderboards import count_ranked, rank_of

ARCHIVE_DAYS = 730
_LEVEL_BY_WEEKDAY = (0, 0, 1, 1, 1, -1, -1)


@dataclass(frozen=True)
class Place:
    rank: int
    of: int
    is_listed: bool
    """False for the place that a guest or a hidden player would have."""


def first_day() -> date:
    """The oldest day that can be played."""
    return policy.today() - timedelta(ARCHIVE_DAYS)


def level_on(variant: Variant, day: date) -> str:
    """From the easiest level on Monday to the hardest at the weekend."""
    return variant.levels[_LEVEL_BY_WEEKDAY[day.weekday()]] if variant.levels else ""


def level_of_deal(variant: Variant, day: date) -> Level | None:
    """The level that the day's deal was graded, or until it is picked the one it will have."""
    picked = Deal.objects.filter(kind=variant.kind, mode=variant.id, day=day)
    level = next(iter(picked.values_list("level", flat=True)), level_on(variant, day))
    return Level(level) if level else None


def attempts(player: Player | None, variant: Variant) -> dict[date, Game]:
    if player is None:
        return {}
    games = player.games.filter(origin=Origin.DAILY).select_related("deal")
    # The variant is checked here so that the database reads only the player's daily games.
    return {
        game.deal.day: game
        for game in games.defer("snapshot", "deal__setup")
        if game.deal.day and game.mode == variant.id
    }


def days_won(by_day: dict[date, Game]) -> list[date]:
    """The days whose deal was won in time. A held or struck win is left out."""
    return sorted(day for day, game in by_day.items() if is_ranked_win(game))


def streaks(by_day: dict[date, Game]) -> tuple[int, int]:
    """The current and the best run of daily deals won on their own day."""
    runs: dict[date, int] = {}
    for day in days_won(by_day):
        runs[day] = runs.get(day - timedelta(1), 0) + 1
    today = policy.today()
    is_settled = today in by_day and by_day[today].is_finished
    current = runs.get(today if is_settled else today - timedelta(1), 0)
    return current, max(runs.values(), default=0)


def wins_by_month(by_day: dict[date, Game]) -> Counter[date]:
    """How many days were won in each month, which is given by its first day."""
    return Counter(day.replace(day=1) for day in days_won(by_day))


def days_in(month: date) -> int:
    return monthrange(month.year, month.month)[1]


def full_months(by_day: dict[date, Game]) -> list[date]:
    """The months whose every deal was won on its day. Each earns a badge."""
    return [month for month, wins in wins_by_month(by_day).items() if wins == days_in(month)]


def place_of(game: Game) -> Place | None:
    """Where a finished daily attempt stands among that day's players."""
    if game.origin != Origin.DAILY or game.finished_at is None:
        return None
    board = next(counting(game.player, game), None)
    if board is None:
        return None
    entry = Entry(board=board.id, player_id=game.player_id, reached_at=game.finished_at)
    board.measure.fold(entry, game)
    is_listed = policy.is_public(game.player)
    return Place(rank_of(entry), count_ranked(board) + (not is_listed), is_listed)
