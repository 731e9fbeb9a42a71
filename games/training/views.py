"""`/training/`, and the page that a position is shared by."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.registry import GAMES
from engine.training import themes_of
from games.history.games import unfinished
from games.kinds import KINDS, title_of, trained_kinds, variant_of
from games.kinds.base import Kind
from games.models import Game, Origin, Position
from games.preferences.new_games import last_training
from games.refusals import say
from games.training import selectors as training
from games.training.forms import TrainingFilter
from games.web import visitor
from games.web.forms import cleaned


@require_safe
@never_cache
def page(request: HttpRequest, code: str | None = None) -> HttpResponse:
    player = visitor.player(request)
    position = get_object_or_404(Position, code=code) if code else None
    theme = cleaned(form := TrainingFilter(request.GET))["theme"]
    kind = (position or form.variant).kind
    context: dict[str, Any] = {
        "player": player,
        "position": position,
        "name": position and title_of(variant_of(position)),
        "kind": kind,
        "trained": trained_kinds(),
        "trainee": training.trainee_of(player.pk if player else None, kind),
    }
    if not position:
        context |= _choices(KINDS[kind], form.named.id if form.named else "", theme)
    if player:
        attempts = training.first_attempts(player).filter(position__kind=kind)
        context["attempts"] = attempts[: training.LISTED]
        if position:
            context["is_tried"] = attempts.filter(position=position).exists()
        else:
            playing = unfinished(player).filter(origin=Origin.TRAINING, deal__kind=kind)
            context["current"] = playing.first()
    return render(request, "training/page.html", context)


def _choices(kind: Kind, variant: str, theme: str) -> dict[str, Any]:
    """The menus. Each lists what is chosen, and whatever else has positions."""
    modes = set(
        training.positions_in(kind.id, theme=theme).values_list("mode", flat=True).distinct()
    )
    stocked = set(
        training.positions_in(kind.id, variant).values_list("theme", flat=True).distinct()
    )
    tips = themes_of(GAMES[kind.id])
    variants = [(each.id, each.name) for each in kind.variants if each.id in {variant, *modes}]
    themes = [(each, say(tip.name)) for each, tip in tips.items() if each in {theme, *stocked}]
    return {
        "declared": kind,
        "chosen": {"variant": variant, "theme": theme},
        "variants": [("", gettext("Any variant")), *variants],
        "themes": [("", gettext("Any theme")), *themes],
        "tip": tips.get(theme),
    }


def game_context(request: HttpRequest, game: Game) -> dict[str, Any]:
    """The template context for a training game's table and its result."""
    return {
        "kind": game.kind,
        "variant": variant_of(game),
        "attempt": game.attempt,
        "trainee": training.trainee_of(game.player_id, game.kind),
        "chosen": last_training(request, game.kind),
        "lesson": game.is_finished and training.lesson_of(game.attempt.position),
    }
