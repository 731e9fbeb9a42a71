"""A leaderboard's rows as text, ready to lay out. Working them out in a template is slow."""

from typing import Any

from django import template
from django.template.context import RequestContext
from django.urls import reverse
from django.utils.translation import gettext

from games import policy
from games.models import Game, Player
from games.selectors.leaderboards import LeaderboardPage, Row
from games.templatetags.common import clock, percent, signed
from games.views import visitor

register = template.Library()


@register.inclusion_tag("leaderboard/rows.html", takes_context=True)
def leaderboard_rows(
    context: RequestContext, page: LeaderboardPage, only: Row | None = None
) -> dict[str, Any]:
    viewer = visitor.player(context.request)
    rows = [_shown(row, page, viewer) for row in ([only] if only else page.rows)]
    return {"rows": rows, "par": getattr(context.get("variant"), "par", None)}


def _shown(row: Row, page: LeaderboardPage, viewer: Player | None) -> dict[str, Any]:
    player, game = row.entry.player, row.entry.game
    columns = page.leaderboard.measure.columns
    is_open = game is not None and policy.may_replay(viewer, game)
    return {
        "rank": str(row.rank),
        "is_own": player == viewer,
        "has_medal": "result" not in columns or (game is not None and game.is_won),
        "name": player.username,
        "url": reverse("player", args=[player.username]),
        "is_bot": player.is_bot,
        "is_assisted": game is not None and game.assisted,
        "cells": [
            (column, _CLASSES.get(place, "number"), _figure(column, row, game))
            for place, column in enumerate(columns)
        ],
        "game": game,
        "replay": reverse("replay", args=[game.uuid]) if game and is_open else "",
        "replay_label": gettext("Replay the game of %(name)s") % {"name": player.username},
    }


_CLASSES = {0: "number ranked", 2: "number optional"}


def _figure(column: str, row: Row, game: Game | None) -> str:
    match column:
        case "wins" | "solved":
            return str(row.entry.wins)
        case "deals":
            return str(row.entry.deals)
        case "rating":
            return percent(row.rating)
        case "mean":
            return signed(row.mean, 1)
        case "rate":
            return percent(row.entry.wins, row.entry.deals)
    assert game is not None
    match column:
        case "score":
            return signed(game.score)
        case "time":
            return clock(game.seconds)
        case "moves":
            return str(game.moves)
    return game.get_status_display()
