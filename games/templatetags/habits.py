"""Tags for the daily streak, the badges and the milestones."""

from typing import Any

from django import template

from games.daily.selectors import address_of
from games.models import Game, Player
from games.stats.selectors import milestones, streaks

register = template.Library()

register.simple_tag(streaks.streak_of)


@register.filter
def day_address(game: Game) -> str:
    """The page of the daily deal that a game was played on."""
    assert game.deal.day is not None
    return address_of(game.mode, game.deal.day)


@register.inclusion_tag("today/earned.html")
def earned(player: Player | None, is_whole: bool = False) -> dict[str, Any]:
    """The player's badges and their next milestone or, with `is_whole`, every milestone."""
    every = milestones.progress_of(player)
    return {
        "months": streaks.months_with_badges(player),
        "milestones": every if is_whole else [],
        "reached": sum(each.is_reached for each in every),
        "total": len(every),
        "next": milestones.nearest(every),
    }


@register.inclusion_tag("today/after_win.html")
def after_win(game: Game) -> dict[str, Any]:
    """For the win panel: the streak, the month of a daily deal, and the milestones."""
    new, nearest = milestones.after(game)
    day = game.deal.day
    return {
        "streak": streaks.streak_of(game.player),
        "month": day and streaks.month_of(game.player, day),
        "new": [each.name for each in new],
        "next": nearest,
    }
