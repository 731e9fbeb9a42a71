"""Headless Chromium, for the browser tests, the page benchmarks and the screenshots."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, BrowserContext, BrowserType, Playwright, sync_playwright

from benchmarks.server import Server

DESKTOP: dict[str, Any] = {"viewport": {"width": 1440, "height": 900}}
PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 844},
    "is_mobile": True,
    "has_touch": True,
}
_NAMES = ("chromium", "chromium-browser", "google-chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def launch(playwright: Playwright, *, prefer_shell: bool = False) -> Browser:
    return playwright.chromium.launch(executable_path=_program(prefer_shell), args=_QUIET)


def launch_on(chromium: BrowserType, profile: Path, **options: Any) -> BrowserContext:
    """A browser that keeps what it stores in `profile`, for the next one to find."""
    program = _program(prefer_shell=True)
    return chromium.launch_persistent_context(
        profile, executable_path=program, args=_QUIET, **options
    )


def _program(prefer_shell: bool) -> str | None:
    """`CHROMIUM`, else the machine's own, else the one that `playwright install` fetched.

    The headless shell is Chromium without its tabs and toolbars, and opens a page in half the time.
    """
    names = ("chromium-headless-shell", *_NAMES) if prefer_shell else _NAMES
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def new_site() -> Iterator[tuple[Server, Browser]]:
    """An empty site with its solvers warm, and a browser to visit it with."""
    with TemporaryDirectory() as folder, Server(Path(folder)) as site, sync_playwright() as tools:
        site.wait_for_solvers()
        yield site, launch(tools)
