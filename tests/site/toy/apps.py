from pathlib import Path

from django.apps import AppConfig


class ToyConfig(AppConfig):
    """Registers the test game in a real server."""

    name = "tests.site.toy"
    path = str(Path(__file__).parent)

    def ready(self):
        from engine import registry
        from games.kinds import KINDS
        from tests.site.toy.game import KIND, RULES

        registry.register(RULES)
        KINDS[KIND.id] = KIND
