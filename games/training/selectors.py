"""Which training position comes next, and how a player stands."""

from collections.abc import Iterator
from random import SystemRandom
from typing import Any

from django.conf import settings
from django.db.models import F, Max, QuerySet
from django.db.models.functions import Abs

from engine.contract import Json
from engine.registry import GAMES
from engine.review.words import say_moves, say_played, say_reason
from engine.text import Text
from engine.training import themes_of
from games.kinds import home_kind, trained_kinds
from games.models import Attempt, Game, Player, Position, Trainee
from games.socket.messages import in_language

CHOSEN_AMONG = 3
LISTED = 10


def trainee_of(player_id: int | None, kind: str) -> Trainee:
    """The player's rating at a game. It is unsaved until their first attempt there is decided."""
    fields = {"player_id": player_id, "kind": kind}
    return Trainee.objects.filter(**fields).first() or Trainee(**fields)


def positions_in(kind: str, variant: str = "", theme: str = "") -> QuerySet[Position]:
    """A game's positions. An empty variant or theme means any."""
    fields = {"kind": kind, "mode": variant, "theme": theme}
    return Position.objects.filter(**{name: value for name, value in fields.items() if value})


def suited(
    player: Player | None, kind: str, positions: QuerySet[Position], *, is_new: bool = True
) -> Position | None:
    """One of the positions that are rated nearest to the player."""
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
    return positions.defer("position__setup", "position__solution", "slip", "way").order_by("-pk")


def why_it_lost(game: Game, attempt: Attempt) -> Text | None:
    """The reason for the attempt's latest losing move."""
    rules, slip = game.rules, attempt.slip
    return slip and say_reason(rules, rules.load(slip["snapshot"]), slip["move"], slip["reason"])


def lesson_of(position: Position) -> dict[str, Any]:
    """What a position teaches: its natural move, why that loses, the better one, and a tip."""
    rules, trap = GAMES[position.kind], position.trap
    if trap is None:
        return {}
    state = rules.start(position.setup)
    return {
        "natural": say_played(rules, state, trap["move"]),
        "reason": say_reason(rules, state, trap["move"], trap["reason"]),
        "better": say_moves(rules, state, position.solution),
        "tip": themes_of(rules).get(position.theme),
    }


def board_field(game: Game) -> Json:
    """The `training` field of a board."""
    attempt, trainee = Attempt.objects.get(game=game), trainee_of(game.player_id, game.kind)
    undos = max(0, game.depth + 1 - attempt.lost_at) if attempt.lost_at else 0
    why = why_it_lost(game, attempt) if undos else None
    return {
        "undos": undos,
        # One board goes to all of the game's sockets, whatever their languages.
        "why": why and {code: in_language(why, code) for code, _ in settings.LANGUAGES},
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
