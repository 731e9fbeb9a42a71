"""Which training position comes next, and how a player stands."""

from collections.abc import Iterator
from random import SystemRandom

from django.db.models import F, Max, QuerySet
from django.db.models.functions import Abs

from engine.contract import Json
from games.kinds import home_kind, trained_kinds
from games.models import Attempt, Game, Player, Position, Trainee

CHOSEN_AMONG = 3
LISTED = 10


def trainee_of(player_id: int | None, kind: str) -> Trainee:
    """The player's rating at a game. It is unsaved until their first attempt there is decided."""
    fields = {"player_id": player_id, "kind": kind}
    return Trainee.objects.filter(**fields).first() or Trainee(**fields)


def suited(player: Player | None, kind: str, *, is_new: bool = True) -> Position | None:
    """One of the positions that are rated nearest to the player."""
    positions = Position.objects.filter(kind=kind)
    if player and is_new:
        positions = positions.exclude(pk__in=player.attempts.values("position"))
    points = trainee_of(player.pk if player else None, kind).points
    nearest = list(positions.order_by(Abs(F("points") - points))[:CHOSEN_AMONG])
    return SystemRandom().choice(nearest) if nearest else None


def most_tried(kind: str) -> int:
    return Trainee.objects.filter(kind=kind).aggregate(most=Max("tried"))["most"] or 0


def first_attempts(player: Player) -> QuerySet[Attempt]:
    """The player's decided first attempts, the latest first: at most one for each position."""
    decided = player.attempts.filter(is_first=True, is_solved__isnull=False)
    positions = decided.select_related("position")
    return positions.defer("position__setup", "position__solution").order_by("-pk")


def board_field(game: Game) -> Json:
    """The `training` field of a board."""
    attempt, trainee = Attempt.objects.get(game=game), trainee_of(game.player_id, game.kind)
    return {
        "undos": max(0, game.depth + 1 - attempt.lost_at) if attempt.lost_at else 0,
        "missed": attempt.is_solved is False,
        "rating": trainee.rating,
        "streak": trainee.streak,
    }


def export_ratings(player: Player) -> Json:
    """The ratings in an account's export: each game's, and the home page's game's by itself."""
    names = ("rating", "tried", "solved", "streak", "best_streak")

    def figures(kind: str) -> Json:
        trainee = trainee_of(player.pk, kind)
        return {name: getattr(trainee, name) for name in names}

    return {
        "training_rating": figures(home_kind().id),
        "training_ratings": {kind.id: figures(kind.id) for kind in trained_kinds()},
    }


def export(player: Player) -> Iterator[Json]:
    """The player's first attempts. They are read at once, as a download may rest between rows."""
    fields = ("position__kind", "position__code", "is_solved", "change", "at")
    for kind, code, is_solved, change, at in first_attempts(player).values_list(*fields):
        result = {"solved": is_solved, "change": change, "at": at.isoformat()}
        yield {"kind": kind, "position": code, **result}
