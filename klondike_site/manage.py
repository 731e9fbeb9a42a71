"""`manage.py`, also installed as `klondike-site`."""

import atexit
import gc
import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    # Searching Django's own objects for garbage, as they load and at exit, slows every command.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        # Imported first, as Django would report a bad setting as an unknown command.
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "klondike_site.settings"))
    except ImproperlyConfigured as error:
        sys.exit(f"Can't start: {error}")
    execute_from_command_line(sys.argv)
