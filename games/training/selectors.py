"""Which training position comes next, and how a player stands."""

from collections.abc import Iterator
from random import SystemRandom

from django.db.models import F, Max, QuerySet
from django.db.models.functions import Abs

from engine.contract import Json
from games.models import Attempt, Game, Player, Position, Trainee

CHOSEN_AMONG = 3
LISTED = 10


def trainee_of(player_id: int | None) -> Trainee:
    """An unsaved one for whoever has made no first attempt."""
    return Trainee.objects.filter(pk=player_id).first() or Trainee(player_id=player_id)


def suited(player: Player | None, kind: str, *, is_new: bool = True) -> Position | None:
    """One of those that are rated nearest to the player."""
    positions = Position.objects.filter(kind=kind)
    if player and is_new:
        positions = positions.exclude(pk__in=player.attempts.values("position"))
    points = trainee_of(player.pk if player else None).points
    nearest = list(positions.order_by(Abs(F("points") - points))[:CHOSEN_AMONG])
    return SystemRandom().choice(nearest) if nearest else None


def most_tried() -> int:
    return Trainee.objects.aggregate(most=Max("tried"))["most"] or 0


def first_attempts(player: Player) -> QuerySet[Attempt]:
    """Those that are decided, the latest first. There are no more of them than positions."""
    decided = player.attempts.filter(is_first=True, is_solved__isnull=False)
    positions = decided.select_related("position")
    return positions.defer("position__setup", "position__solution").order_by("-pk")


def standing(game: Game) -> Json:
    """The `training` field of a board."""
    attempt, trainee = Attempt.objects.get(game=game), trainee_of(game.player_id)
    return {
        "undos": max(0, game.depth + 1 - attempt.lost_at) if attempt.lost_at else 0,
        "missed": attempt.is_solved is False,
        "rating": trainee.rating,
        "streak": trainee.streak,
    }


def figures(player: Player) -> Json:
    trainee = trainee_of(player.pk)
    names = ("rating", "tried", "solved", "streak", "best_streak")
    return {name: getattr(trainee, name) for name in names}


def export(player: Player) -> Iterator[Json]:
    """Read at once, as a download may rest between two rows."""
    rows = first_attempts(player).values_list("position__code", "is_solved", "change", "at")
    for code, is_solved, change, at in rows:
        yield {"position": code, "solved": is_solved, "change": change, "at": at.isoformat()}
