"""The engine as the browser runs it: a zip of its source, less the solvers."""

import pickle
from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings

import engine
from games import limits
from games.kinds import shuffled_variants

ENGINE = Path(engine.__file__).parent
LEFT_OUT = {"solver", "compiled", "cli", "__pycache__"}
"""Folders that need numba, or a terminal."""
ROOM_TO_END = 100
"""Steps kept for the moves that follow the last by themselves, or for resigning."""


@cache
def engine_archive() -> bytes:
    (locale,) = settings.LOCALE_PATHS
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(filter(Path.is_file, ENGINE.rglob("*"))):
            if LEFT_OUT.isdisjoint(file.relative_to(ENGINE).parts):
                archive.write(file, file.relative_to(ENGINE.parent))
        for file in sorted(Path(locale).rglob("django.mo")):
            archive.write(file, "locale" / file.relative_to(locale))
        archive.write(Path(__file__).with_name("boot.py"), "boot.py")
        told = {
            "most_steps": limits.IMPORT_STEPS - ROOM_TO_END,
            # A function is pickled as its name, so these call the engine's own.
            "shuffles": {variant.id: variant.shuffle for variant in shuffled_variants()},
        }
        archive.writestr("settings.pickle", pickle.dumps(told))
    return packed.getvalue()
