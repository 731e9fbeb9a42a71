"""A player's attempts at the daily deals."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.urls import reverse

from games import policy
from games.kinds import daily_variants
from games.kinds.base import Variant
from games.kinds.leaderboards import counting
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


def levels_of_deals(day: date) -> dict[str, Level]:
    """By variant: the level that the day's deal was graded, or until it is picked will have."""
    levels = {variant.id: level_on(variant, day) for variant in daily_variants()}
    levels.update(Deal.objects.filter(day=day).values_list("mode", "level"))
    return {mode: Level(level) for mode, level in levels.items() if level}


def attempts(player: Player | None, day: date) -> dict[str, Game]:
    """The player's attempts at that day's deals, by variant, in the order that they were dealt."""
    if player is None:
        return {}
    deals = Deal.objects.filter(day=day)
    games = player.games.filter(origin=Origin.DAILY, deal__in=deals).select_related("deal")
    return {game.mode: game for game in games.defer("snapshot", "deal__setup").order_by("pk")}


def address_of(variant_id: str, day: date) -> str:
    """The page of one day's deal, which stays that day's after midnight."""
    return f"{reverse('daily')}?variant={variant_id}&day={day.isoformat()}"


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
