"""Shared code serves every game, so it names no card game."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
FOLDERS = ("engine", "games", "klondike_site", "templates", "static")
SOURCES = (".py", ".html", ".txt", ".js", ".ts", ".css", ".svg")
REGISTRIES = ("engine/registry.py", "games/kinds/__init__.py")
"""The second one's order gives the home page its game."""
PUBLIC_NAMES = re.compile(
    r"""klondike_site | klondike-site
    | (?<!\w)KLONDIKE_[A-Z_]*  # Settings.
    | "klondike\.\{number\}  # Redis channels, which a host's ACL names.
    | "\.klondike-draft-  # Half-written files, which may lie in a host's own folders.
    | (?:Counter|Gauge|Histogram|GaugeMetricFamily)\(\s*"klondike_  # Metrics.""",
    re.VERBOSE,
)


@pytest.mark.parametrize("game", ["klondike", "freecell", "spider"])
def test_no_shared_file_names_a_game(game):
    """Only its own folders may, and the record of what releases stored."""
    files = [file.relative_to(ROOT) for name in FOLDERS for file in (ROOT / name).rglob("*")]
    shared = [
        file
        for file in files
        if file.suffix in SOURCES
        and {game, "migrations"}.isdisjoint(file.parts)
        and file.as_posix() not in REGISTRIES
    ]
    assert {file.parts[0] for file in shared} == set(FOLDERS)
    named = [
        f"{file}: {line.strip()}"
        for file in shared
        for line in PUBLIC_NAMES.sub("", f"{file}\n{(ROOT / file).read_text('utf-8')}").splitlines()
        if game in line.lower()
    ]
    assert not named, "\n".join(named)
