"""What the reviews of a player's latest games add up to."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from engine.contract import Tip
from games import policy
from games.history.games import history
from games.kinds.base import Variant
from games.models import Player, Review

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

    @property
    def mean(self) -> float:
        return sum(accuracy for _, accuracy in self.games) / len(self.games)


def accuracy_of(player: Player, variant: Variant, viewer: Player | None) -> Accuracy | None:
    latest = history(player, kind=variant.kind, variant=variant.id, status=None)[:LATEST_GAMES]
    games = {game.pk: game for game in latest if not game.is_practice}
    reviews = Review.objects.filter(game__in=list(games), accuracy__isnull=False)
    found = dict(reviews.values_list("game", "findings__coaching"))
    points, mistakes, tips = [], 0, Counter[Tip]()
    for pk, game in reversed(games.items()):
        coaching, teacher = found.get(pk), game.rules.teacher
        if not coaching or coaching["choices"] < FEWEST_CHOICES:
            continue
        if not (game.finished_at and teacher and policy.may_study(viewer, game)):
            continue
        points.append((policy.day_of(game.finished_at), coaching["accuracy"]))
        mistakes += len(coaching["mistakes"])
        kinds = (each["reason"]["kind"] for each in coaching["mistakes"] if each["reason"])
        tips.update(teacher.tips[kind] for kind in kinds if kind in teacher.tips)
    commonest, times = tips.most_common(1)[0] if tips else (None, 0)
    return Accuracy(points, mistakes, commonest, times) if points else None
