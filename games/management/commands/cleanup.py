from typing import Any

from django.core.management import BaseCommand

from games.services import cleanup


class Command(BaseCommand):
    help = "Drops expired guests with their games, expired sessions and past days' boards."

    def handle(self, *args: Any, **options: Any) -> None:
        guests, rows = cleanup.drop_expired_guests(), cleanup.drop_past_boards()
        self.stdout.write(f"Dropped {guests} expired guests and {rows} rows of past boards.")
