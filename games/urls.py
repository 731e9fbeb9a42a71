"""The routes of every feature, and of each game that has pages of its own."""

from django.urls import include, path, register_converter
from django.urls.converters import SlugConverter

from games.kinds import KINDS

FEATURES = (
    "accounts",
    "challenges",
    "clubs",
    "daily",
    "deals",
    "events",
    "imports",
    "lessons",
    "moderation",
    "numbered",
    "offline",
    "pages",
    "play",
    "players",
    "preferences",
    "previews",
    "races",
    "review",
    "stats",
    "table",
    "today",
    "training",
    "watching",
)


class KindConverter(SlugConverter):
    """`<kind:…>` in a route matches the id of a registered game."""

    def to_python(self, value: str) -> str:
        if value not in KINDS:
            raise ValueError(value)
        return value


register_converter(KindConverter, "kind")

# A game's own routes come first, so that it can replace a page that every game is given.
urlpatterns = [
    *(path("", include(kind.urls)) for kind in KINDS.values() if kind.urls),
    *(path("", include(f"games.{feature}.urls")) for feature in FEATURES),
]
