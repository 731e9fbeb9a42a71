"""The routes of every feature, and of each game that has pages of its own."""

from django.urls import include, path

from games.kinds import KINDS

FEATURES = (
    "accounts",
    "challenges",
    "daily",
    "moderation",
    "pages",
    "play",
    "players",
    "preferences",
    "races",
    "review",
    "stats",
    "table",
    "training",
    "watching",
)

urlpatterns = [
    *(path("", include(f"games.{feature}.urls")) for feature in FEATURES),
    *(path("", include(kind.urls)) for kind in KINDS.values() if kind.urls),
]
