"""Where the site's own files are, in a checkout and in an installed package."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
IS_INSTALLED = (PACKAGE / "templates").is_dir()
ROOT = PACKAGE if IS_INSTALLED else PACKAGE.parent

STATIC = ROOT / "static"
TEMPLATES = ROOT / "templates"
LOCALE = ROOT / "locale"
DEPLOY = ROOT / "deploy"
COURTS = STATIC / "art" / "courts"
VENDOR = ROOT / "vendor"
ENGINE = PACKAGE.parent / "engine"


def default_data_dir() -> Path:
    if not IS_INSTALLED:
        return ROOT / "var"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "klondike-site"


def fingerprint(files: Iterable[Path], salt: str = "") -> str:
    """A short name that changes whenever the contents of these files do."""
    digest = hashlib.sha256(salt.encode())
    for file in sorted(filter(Path.is_file, files)):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:12]


def solver_fingerprint() -> str:
    """numba misses an edit to a function's callees, so each engine gets a cache of its own.

    It files compiled code by the source's path and contents, so those are what count here.
    """
    return fingerprint(ENGINE.rglob("*.py"), salt=str(ENGINE))
