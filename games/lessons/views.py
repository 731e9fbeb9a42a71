from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from engine.contract import Json
from engine.lessons import Lesson, positions_of
from engine.registry import GAMES
from games.kinds import KINDS
from games.lessons.progress import progress_in


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    games = [(kind, progress_in(request, kind)) for kind in KINDS.values()]
    return render(request, "lessons/learn.html", {"games": games})


@require_safe
def lesson(request: HttpRequest, kind: str, id: str | None = None) -> HttpResponse:
    """The lesson with this id, or with none the game's first."""
    ahead = iter(progress_in(request, KINDS[kind]))
    found = next((each for each in ahead if id in (None, each.lesson.id)), None)
    if found is None:
        raise Http404
    steps = _positions(kind, found.lesson)
    context = {
        "kind": kind,
        "lesson": found.lesson,
        "preference": found.preference,
        "following": next(ahead, None),
        "steps": steps,
        "board": steps[0][0]["picture"],
    }
    return render(request, "lessons/lesson.html", context)


@cache
def _positions(kind: str, lesson: Lesson) -> list[list[Json]]:
    return list(positions_of(GAMES[kind], lesson))
