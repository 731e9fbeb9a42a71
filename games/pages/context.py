"""What every template is given."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.kinds import KINDS
from games.preferences import choices
from games.preferences.cookies import chosen_preferences
from games.stats.selectors.streaks import Dailies
from games.web import visitor


def context(request: HttpRequest) -> dict[str, Any]:
    return {
        "preferences": choices.with_defaults(chosen_preferences(request)),
        "has_news": (player := visitor.player(request)) is not None and player.has_news,
        "own_streak": SimpleLazyObject(lambda: Dailies(player).streak),
        "kinds": KINDS.values(),
        "sends_mail": settings.SENDS_MAIL,
        "has_court_art": settings.HAS_COURT_ART,
        "is_offline": vars(request).get("is_for_offline", False),
        "static_build": settings.STATIC_ROOT.name,
    }
