from typing import Any

from django.core.management import CommandError

from games import chores
from games.history import packs
from games.management.base import SiteCommand
from games.ops import cleanup


class Command(SiteCommand):
    help = (
        "Drops expired guests and sessions, past boards, idle rooms and old training games, "
        "and packs finished games."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        guests, rows = cleanup.drop_expired_guests(), cleanup.drop_past_boards()
        self.stdout.write(f"Dropped {guests} expired guests and {rows} rows of past boards.")
        self.stdout.write(f"Dropped {cleanup.drop_deserted_events()} deserted events.")
        self.stdout.write(f"Dropped {cleanup.drop_deleted_clubs()} deleted clubs.")
        self.stdout.write(f"Dropped {cleanup.drop_deserted()} deserted races and challenges.")
        self.stdout.write(f"Dropped {cleanup.drop_old_training_games()} old training games.")
        chores.drop_old_reviews()
        faults: list[str] = []
        packed = packs.pack_all(lambda game, error: faults.append(f"{game.uuid}: {error}"))
        self.stdout.write(f"Packed {packed} finished games.")
        if faults:
            raise CommandError("\n".join(["These are damaged, and stay as they are:", *faults]))
