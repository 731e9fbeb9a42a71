"""The app that a device downloads: its version, its pages, and the list of its other files."""

import gzip
import hashlib
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import cast

from django.conf import settings
from django.contrib.staticfiles.finders import FileSystemFinder
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation

import games
from engine.contract import Json
from games.offline.archive import ENGINE, engine_archive
from games.offline.pages import described, every_page

SCRIPT_BYTES = 20_000
"""About what a language's messages weigh. Sizes only move the progress bar."""


@cache
def version() -> str:
    """Changes with anything that the app is made from, and is the same in every process."""
    told = (settings.STATIC_URL, settings.PYODIDE_URL, settings.SITE_NAME, settings.CONTACT)
    digest = hashlib.sha256(repr(told).encode())
    templates = cast(list[Path], settings.TEMPLATES[0]["DIRS"])
    folders = [ENGINE, Path(games.__file__).parent, *templates]
    for file in sorted(file for folder in folders for file in folder.rglob("*.*")):
        if file.suffix in (".py", ".json", ".html"):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:12]


@cache
def bundle() -> bytes:
    """Gzipped JSON. It is one reply, so that no release can come between two of its pages."""
    archive = reverse("offline_engine", args=[version()])
    contents: Json = {
        "files": dict(_files()),
        "archive": {archive: len(engine_archive())},
        "pages": {},
        "scripts": {},
    }
    # Pages have most of their lines in common, too far apart for gzip to see it.
    lines: dict[str, int] = {}
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            contents["pages"][language] = {
                path: [lines.setdefault(line, len(lines)) for line in page.split("\n")]
                for path, page in every_page().items()
            }
            about = {
                "version": version(),
                "archive": archive,
                "pyodide": settings.PYODIDE_URL,
                "variants": described(),
            }
        contents["scripts"][language] = {
            "about.json": json.dumps(about),
            # A worker is served from the app only if its own address lies within it.
            "engine.js": f"import {json.dumps(static('js/offline/engine_worker.js'))};",
        }
    return gzip.compress(json.dumps(contents | {"lines": list(lines)}, ensure_ascii=False).encode())


def _files() -> Iterator[tuple[str, int]]:
    """Each address names its contents, so a device copies what it has from the last release."""
    for name, storage in FileSystemFinder().list([".*", "*.ts", "*.txt"]):
        yield static(name), storage.size(name)
    assert settings.PYODIDE is not None
    for file in sorted(settings.PYODIDE.iterdir()):
        if file.suffix != ".gz":
            yield settings.PYODIDE_URL + file.name, file.stat().st_size
    for language, _ in settings.LANGUAGES:
        yield reverse("translations", args=[settings.STATIC_ROOT.name, language]), SCRIPT_BYTES
