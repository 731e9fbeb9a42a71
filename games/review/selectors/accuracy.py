"""What the reviews of a player's latest games add up to."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from engine.contract import Tip
from engine.review.words import tip_for
from games import policy
from games.history.games import history
from games.kinds.base import Kind, Variant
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


def accuracy_of(
    player: Player, kind: Kind, variant: Variant | None, viewer: Player | None
) -> Accuracy | None:
    """Over the latest games of a variant or, given none, of the whole kind."""
    variant_id = variant.id if variant else ""
    latest = history(player, kind=kind.id, variant=variant_id, status=None)[:LATEST_GAMES]
    games = {game.pk: game for game in latest if not game.is_practice}
    reviews = Review.objects.filter(game__in=list(games), accuracy__isnull=False)
    rows = reviews.values_list("game", "findings__coaching", "findings__gains", "findings__exact")
    found = {pk: (coaching or gains, exact) for pk, coaching, gains, exact in rows}
    points, mistakes, tips = [], 0, Counter[Tip]()
    for pk, game in reversed(games.items()):
        by_seen_cards, exact = found.get(pk, (None, None))
        marks = by_seen_cards or exact
        if not marks or marks["choices"] < FEWEST_CHOICES:
            continue
        if not (game.finished_at and policy.may_study(viewer, game)):
            continue
        if exact and policy.is_sealed(game.deal):  # Exact marks rest on the solver's wins.
            continue
        points.append((policy.day_of(game.finished_at), marks["accuracy"]))
        mistakes += len(marks["mistakes"])
        tips.update(filter(None, (tip_for(game.rules, it["reason"]) for it in marks["mistakes"])))
    commonest, times = tips.most_common(1)[0] if tips else (None, 0)
    return Accuracy(points, mistakes, commonest, times) if points else None
