from typing import Any

from django.core.management import CommandError
from rich.console import Console
from rich.progress import track

from games.history.audit import mismatches
from games.management.base import SiteCommand
from games.models import Game


class Command(SiteCommand):
    help = "Replays every stored game through the engine and reports any mismatch."

    def handle(self, *args: Any, **options: Any) -> None:
        game_ids, faulty = list(Game.objects.order_by("pk").values_list("pk", flat=True)), 0
        for game_id in track(game_ids, "Replaying", console=Console(stderr=True), transient=True):
            # One at a time, as a long read would keep SQLite from trimming its log.
            for game in Game.objects.filter(pk=game_id).select_related("deal"):
                problems = mismatches(game)
                faulty += bool(problems)
                for problem in problems:
                    self.stdout.write(f"{game.uuid}: {problem}")
        if faulty:
            raise CommandError(f"{faulty} of {len(game_ids)} games do not match their replay.")
        self.stdout.write(f"All {len(game_ids)} games match their replay.")
