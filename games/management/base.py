"""What the commands that open the site's database share."""

import os
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError
from django.db import Error, connection

from games.models import Player


def database_setting() -> str:
    return "DATABASE_URL" if os.environ.get("DATABASE_URL") else "KLONDIKE_DATA_DIR"


def unusable_database(error: Exception) -> CommandError:
    return CommandError(f"The database can't be used; check {database_setting()}: {error}")


def connect() -> None:
    """Opens the database, or stops the command with the name of the setting to check."""
    try:
        connection.ensure_connection()
    except (Error, ImproperlyConfigured, TypeError) as error:  # The last two are a bad option.
        raise unusable_database(error) from None


class SiteCommand(BaseCommand):
    """Works on an existing site. A scheduled job given the wrong settings must not pass quietly."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        connect()
        try:
            if Player._meta.db_table not in connection.introspection.table_names():
                name = connection.settings_dict["NAME"]
                raise CommandError(f"There is no site in {name}; check {database_setting()}.")
            return super().execute(*args, **options)
        except Error as error:
            raise unusable_database(error) from None
