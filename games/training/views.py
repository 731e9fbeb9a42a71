"""`/training/`, and the page that a position is shared by."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.history.games import unfinished
from games.kinds import title_of, trained_kinds, variant_of
from games.models import Game, Origin, Position
from games.training import selectors as training
from games.training.forms import TrainingFilter
from games.web import visitor
from games.web.forms import cleaned


@require_safe
@never_cache
def page(request: HttpRequest, code: str | None = None) -> HttpResponse:
    player = visitor.player(request)
    position = get_object_or_404(Position, code=code) if code else None
    cleaned(form := TrainingFilter(request.GET))
    kind = (position or form.variant).kind
    context: dict[str, Any] = {
        "position": position,
        "name": position and title_of(variant_of(position)),
        "kind": kind,
        "trained": trained_kinds(),
        "trainee": training.trainee_of(player.pk if player else None, kind),
    }
    if player:
        attempts = training.first_attempts(player).filter(position__kind=kind)
        context["attempts"] = attempts[: training.LISTED]
        if position:
            context["is_tried"] = attempts.filter(position=position).exists()
        else:
            playing = unfinished(player).filter(origin=Origin.TRAINING, deal__kind=kind)
            context["current"] = playing.first()
    return render(request, "training/page.html", context)


def game_context(game: Game) -> dict[str, Any]:
    """The template context for a training game's table and its result."""
    return {
        "kind": game.kind,
        "variant": variant_of(game),
        "attempt": game.attempt,
        "trainee": training.trainee_of(game.player_id, game.kind),
    }
