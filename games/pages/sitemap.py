"""The pages that are worth finding. No player's page or game is among them."""

from django.contrib.sitemaps import Sitemap
from django.urls import reverse

from games.kinds import KINDS

_SHARED = ("today", "daily", "learn", "training", "races", "leaderboard", "about")


class Pages(Sitemap):  # type: ignore[type-arg]
    def items(self) -> list[str]:
        pages = [reverse(name) for name in _SHARED]
        for kind in KINDS.values():
            pages += filter(None, (kind.url, kind.rules_url, kind.solver_url))
            pages += [*(url for _, url in kind.lesson_links), *kind.more_pages()]
        return pages

    def location(self, item: str) -> str:
        return item
