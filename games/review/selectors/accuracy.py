"""What the reviews of a player's latest games add up to."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from engine.contract import Tip
from engine.registry import GAMES
from engine.review.words import tip_for
from engine.training import theme_of, themes_of
from games import policy
from games.history.games import history
from games.kinds.base import Kind, Variant
from games.models import Player, Position, Review

LATEST_GAMES = 50
FEWEST_CHOICES = 5
"""A game given up sooner had no room for a mistake, and would flatter the chart."""


@dataclass(frozen=True)
class Accuracy:
    games: list[tuple[date, float]]
    """The oldest first."""
    mistakes: int
    commonest: Tip | None
    times: int
    theme: str
    """The theme of training that goes with most of the mistakes; empty if none does."""
    theme_tip: Tip | None

    @property
    def mean(self) -> float:
        return sum(accuracy for _, accuracy in self.games) / len(self.games)


def accuracy_of(
    player: Player, kind: Kind, variant: Variant | None, viewer: Player | None
) -> Accuracy | None:
    """Over the latest games of a variant or, given none, of the whole kind."""
    variant_id = variant.id if variant else ""
    latest = history(player, kind=kind.id, variant=variant_id, status=None)[:LATEST_GAMES]
    games = {game.pk: game for game in latest if not game.is_practice}
    reviews = Review.objects.filter(game__in=list(games), accuracy__isnull=False)
    rows = reviews.values_list("game", "findings__coaching", "findings__gains", "findings__exact")
    found = {pk: coaching or gains or exact for pk, coaching, gains, exact in rows}
    points, mistakes, tips, themes = [], 0, Counter[Tip](), Counter[str]()
    for pk, game in reversed(games.items()):
        marks = found.get(pk)
        if not marks or marks["choices"] < FEWEST_CHOICES:
            continue
        if not (game.finished_at and policy.may_study(viewer, game)):
            continue
        points.append((policy.day_of(game.finished_at), marks["accuracy"]))
        mistakes += len(marks["mistakes"])
        tips.update(filter(None, (tip_for(game.rules, it["reason"]) for it in marks["mistakes"])))
        themes.update(
            filter(None, (theme_of(game.rules, it["reason"]) for it in marks["mistakes"]))
        )
    commonest, times = tips.most_common(1)[0] if tips else (None, 0)
    stocked = Position.objects.filter(kind=kind.id)
    theme = next((it for it, _ in themes.most_common() if stocked.filter(theme=it).exists()), "")
    tip = themes_of(GAMES[kind.id]).get(theme)
    return Accuracy(points, mistakes, commonest, times, theme, tip) if points else None
