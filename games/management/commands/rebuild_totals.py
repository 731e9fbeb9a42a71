from typing import Any

from rich.console import Console
from rich.progress import track

from games.management.base import SiteCommand
from games.models import Player
from games.stats.services import totals


class Command(SiteCommand):
    help = "Recounts every player's stats and leaderboard rows from their games."

    def handle(self, *args: Any, **options: Any) -> None:
        player_ids = list(Player.objects.values_list("pk", flat=True))
        for player_id in track(player_ids, "Recounting", console=Console(stderr=True)):
            totals.rebuild(player_id)
        self.stdout.write(f"Recounted {len(player_ids)} players.")
