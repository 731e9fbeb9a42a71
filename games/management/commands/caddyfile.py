from typing import Any

from django.conf import settings
from django.core.management import BaseCommand


class Command(BaseCommand):
    help = "Prints the Caddyfile that puts the site behind TLS."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(settings.CADDYFILE.read_text())
