"""The site's own settings, with the test game and its `templates/` and `static/` folders.

DJANGO_SETTINGS_MODULE=tests.site.toy.settings python manage.py serve
"""

from pathlib import Path

from klondike_site import paths
from klondike_site.settings import *  # noqa: F403
from klondike_site.settings import INSTALLED_APPS, STATIC_ROOT

INSTALLED_APPS = ["tests.site.toy.apps.ToyConfig", *INSTALLED_APPS]

_static_build = paths.fingerprint((Path(__file__).parent / "static").rglob("*"), STATIC_ROOT.name)
STATIC_URL = f"/static/{_static_build}/"
STATIC_ROOT = STATIC_ROOT.with_name(_static_build)
