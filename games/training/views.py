"""`/training/`, and the page that a position is shared by."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.history.games import unfinished
from games.kinds import home_kind, variant_of
from games.models import Game, Origin, Position
from games.training import selectors as training
from games.web import visitor


@require_safe
@never_cache
def page(request: HttpRequest, code: str | None = None) -> HttpResponse:
    player = visitor.player(request)
    position = get_object_or_404(Position, code=code) if code else None
    context: dict[str, Any] = {
        "position": position,
        "variant": position and variant_of(position),
        "kind": position.kind if position else home_kind().id,
        "trainee": training.trainee_of(player.pk if player else None),
    }
    if player:
        context["attempts"] = training.first_attempts(player)[: training.LISTED]
        if position:
            context["is_tried"] = training.first_attempts(player).filter(position=position).exists()
        else:
            context["current"] = unfinished(player).filter(origin=Origin.TRAINING).first()
    return render(request, "training/page.html", context)


def game_context(game: Game) -> dict[str, Any]:
    """For a training game's table and its result."""
    return {
        "kind": game.kind,
        "variant": variant_of(game),
        "attempt": game.attempt,
        "trainee": training.trainee_of(game.player_id),
    }
