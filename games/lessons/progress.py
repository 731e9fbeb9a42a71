"""Which lessons a visitor has finished. It is kept as their preferences are."""

from typing import NamedTuple

from django.http import HttpRequest

from engine.lessons import Lesson
from games.kinds.base import Kind
from games.preferences.choices import FINISHED, lesson_preference
from games.preferences.cookies import chosen_preferences


class Progress(NamedTuple):
    lesson: Lesson
    url: str
    preference: str
    """The name that it is kept under."""
    state: str
    """`FINISHED`, `DECLINED` or empty."""

    @property
    def is_finished(self) -> bool:
        return self.state == FINISHED


def progress_in(request: HttpRequest, kind: Kind) -> list[Progress]:
    chosen = chosen_preferences(request)
    named = ((each, url, lesson_preference(kind, each)) for each, url in kind.lesson_links)
    return [Progress(each, url, name, chosen.get(name, "")) for each, url, name in named]


def guided_deal(request: HttpRequest, kind: Kind) -> Progress | None:
    return next((each for each in progress_in(request, kind) if each.lesson.is_guided_deal), None)
