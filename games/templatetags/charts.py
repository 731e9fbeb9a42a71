"""Small SVG charts, each with its figures in a table."""

from dataclasses import dataclass
from typing import Any

from django import template
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext, pgettext

from games.kinds import title_of
from games.kinds.base import Kind, Variant
from games.models import Player
from games.races.selectors.ratings import RatingHistory
from games.review.selectors import accuracy
from games.stats.selectors.figures import VariantStats
from games.templatetags.common import percent
from games.web import visitor

register = template.Library()

WIDTH = 300
HEIGHT = 100


@dataclass(frozen=True)
class Bar:
    x: float
    width: float
    height: float
    is_strong: bool

    @property
    def y(self) -> float:
        return round(HEIGHT - self.height, 1)


def _bars(values: list[int], top: int, is_strong: bool) -> list[Bar]:
    pitch = WIDTH / len(values)
    return [
        Bar(
            round((n + 0.1) * pitch, 1),
            round(0.8 * pitch, 1),
            round(HEIGHT * value / top, 1),
            is_strong,
        )
        for n, value in enumerate(values)
        if value
    ]


@register.inclusion_tag("players/chart.html")
def trend_chart(stats: VariantStats) -> dict[str, Any]:
    trend = stats.trend()
    days = (trend[-1].day - trend[0].day).days
    points = [
        (
            round(WIDTH * ((tally.day - trend[0].day).days / days if days else 0.5), 1),
            round(HEIGHT * (1 - tally.rate), 1),
        )
        for tally in trend
    ]
    return {
        "title": gettext("Win rate over time"),
        "caption": gettext("Over all the games up to each day."),
        "points": points,
        "top": percent(1),
        "ends": [date_format(tally.day, "j N Y") for tally in (trend[0], trend[-1])],
        "head": [gettext("Day"), gettext("Played"), gettext("Win rate")],
        "rows": [(date_format(t.day, "j N Y"), t.played, percent(t.rate)) for t in trend],
    }


@register.inclusion_tag("players/chart.html")
def score_chart(stats: VariantStats) -> dict[str, Any]:
    spread, width = stats.score_spread(), stats.variant.band_width
    counts = [count for _, count in spread]
    return {
        "title": gettext("Spread of scores"),
        "caption": gettext("Games by their final score."),
        "bars": _bars(counts, max(counts), is_strong=True),
        "top": max(counts),
        "ends": [stats.variant.scores.start, stats.variant.scores.stop],
        "head": [gettext("Score"), gettext("Games")],
        "rows": [(f"{low} … {low + width - 1}", count) for low, count in spread],
    }


@register.inclusion_tag("players/chart.html")
def activity_chart(stats: VariantStats) -> dict[str, Any]:
    days = stats.activity()
    played, won = [tally.played for tally in days], [tally.won for tally in days]
    top = max(*played, 1)
    return {
        "title": gettext("Activity by day"),
        "caption": gettext("Games in the last four weeks, with the wins in full colour."),
        "bars": _bars(played, top, is_strong=False) + _bars(won, top, is_strong=True),
        "top": top,
        "ends": [date_format(tally.day, "j N") for tally in (days[0], days[-1])],
        "head": [gettext("Day"), gettext("Played"), gettext("Wins")],
        "rows": [(date_format(tally.day, "j N"), tally.played, tally.won) for tally in days],
    }


@register.inclusion_tag("players/chart.html")
def rating_chart(history: RatingHistory) -> dict[str, Any]:
    changes = history.changes
    values = [changes[0].points - changes[0].change, *(change.points for change in changes)]
    low, high = min(values) // 50 * 50, max(values) // 50 * 50 + 50
    return {
        "title": gettext("Rating, %(variant)s") % {"variant": title_of(history.variant)},
        "caption": gettext("After each of the latest rated races, from %(low)s.") % {"low": low},
        "points": [
            (round(WIDTH * n / len(changes), 1), round(HEIGHT * (high - value) / (high - low), 1))
            for n, value in enumerate(values)
        ],
        "top": high,
        "ends": [date_format(localtime(each.at), "j N Y") for each in (changes[0], changes[-1])],
        "head": [gettext("Day"), pgettext("race", "Rating"), gettext("Change")],
        "rows": [
            (date_format(localtime(each.at), "j N Y"), each.points, f"{each.change:+}")
            for each in changes
        ],
    }


@register.simple_tag(takes_context=True)
def accuracy_of(
    context: template.Context, player: Player, kind: Kind, variant: Variant | None
) -> accuracy.Accuracy | None:
    return accuracy.accuracy_of(player, kind, variant, visitor.player(context["request"]))


@register.inclusion_tag("players/chart.html")
def accuracy_chart(figures: accuracy.Accuracy) -> dict[str, Any]:
    games, last = figures.games, len(figures.games) - 1
    caption = gettext("The latest reviewed games, one by one. Average: %(mean)s.")
    return {
        "title": gettext("Accuracy over time"),
        "caption": caption % {"mean": round(figures.mean)},
        "points": [
            (round(WIDTH * (n / last if last else 0.5), 1), round(HEIGHT * (1 - kept / 100), 1))
            for n, (_, kept) in enumerate(games)
        ],
        "top": 100,
        "ends": [date_format(day, "j N Y") for day, _ in (games[0], games[-1])],
        "head": [gettext("Day"), gettext("Accuracy")],
        "rows": [(date_format(day, "j N Y"), round(kept)) for day, kept in games],
    }
