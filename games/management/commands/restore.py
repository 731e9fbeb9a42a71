from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error

from games.management.base import connect
from games.ops.backups import BadBackup, restore_backup


class Command(BaseCommand):
    help = "Loads a backup into a new database, SQLite or PostgreSQL, and migrates it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        connect()
        try:
            rows = restore_backup(Path(file))
        except (BadBackup, OSError, Error) as error:
            raise CommandError(f"Nothing was restored: {error}") from None
        self.stdout.write(f"Restored {rows} rows from {file}")
