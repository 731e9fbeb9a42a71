"""Tags for the daily streak, the badges and the milestones."""

from typing import Any

from django import template

from games.daily.selectors import address_of
from games.models import Game, Player
from games.stats.selectors import milestones
from games.stats.selectors.streaks import Dailies

register = template.Library()


@register.filter
def day_address(game: Game) -> str:
    """The page of the daily deal that a game was played on."""
    assert game.deal.day is not None
    return address_of(game.mode, game.deal.day)


@register.inclusion_tag("today/earned.html")
def earned(player: Player | None, is_whole: bool = False) -> dict[str, Any]:
    """The player's badges, their next milestone and, with `is_whole`, their streak and the rest."""
    every = milestones.progress_of(player, dailies := Dailies(player))
    return {
        "streak": is_whole and dailies.streak,
        "months": dailies.months_with_badges,
        "milestones": every if is_whole else [],
        "reached": sum(each.is_reached for each in every),
        "total": len(every),
        "next": milestones.nearest(every),
    }


@register.inclusion_tag("today/after_win.html")
def after_win(game: Game) -> dict[str, Any]:
    """For the win panel: the streak, the month of a daily deal, and the milestones."""
    dailies, day = Dailies(game.player), game.deal.day
    every = milestones.progress_of(game.player, dailies)
    # Practice counts for none, and "Win a game" would read oddly under "You won!".
    begun = [each for each in every if each.count or not game.is_practice]
    return {
        "streak": dailies.streak,
        "month": day and dailies.month_of(day),
        "new": [each.name for each in every if each.is_reached and each.id in game.records],
        "next": milestones.nearest([each for each in begun if each.kind in ("", game.kind)]),
    }
