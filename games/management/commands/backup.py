from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from games.management.base import SiteCommand
from games.ops.backups import BadBackup, write_backup


class Command(SiteCommand):
    help = "Writes the whole database to one file, as of one instant. Safe while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="default: in the data folder")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        file = Path(
            file or settings.DATA_DIR / "backups" / f"{timezone.now():%Y%m%d-%H%M%S}.jsonl.gz"
        )
        if file.exists():
            raise CommandError(f"{file} exists already; name a new file.")
        try:
            rows = write_backup(file)
        except (BadBackup, OSError) as error:
            raise CommandError(f"The backup failed: {error}") from None
        self.stdout.write(f"Wrote {rows} rows to {file}")
