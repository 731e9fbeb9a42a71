"""Shared code serves every game, so it never names Klondike."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
FOLDERS = ("engine", "games", "klondike_site", "templates", "static")
SOURCES = (".py", ".html", ".txt", ".js", ".ts", ".css", ".svg")
REGISTRIES = ("engine/registry.py", "games/kinds/__init__.py")
"""The second one's order gives the home page its game."""
NOT_SHARED = {"klondike", "migrations"}
"""The game's own folders, and the record of what releases stored."""
PUBLIC_NAMES = re.compile(
    r"""klondike_site | klondike-site
    | (?<!\w)KLONDIKE_[A-Z_]*  # Settings.
    | "klondike\.\{number\}  # Redis channels, which a host's ACL names.
    | "\.klondike-draft-  # Half-written files, which may lie in a host's own folders.
    | (?:Counter|Gauge|Histogram|GaugeMetricFamily)\(\s*"klondike_  # Metrics.""",
    re.VERBOSE,
)


def test_no_shared_file_names_klondike():
    files = [file.relative_to(ROOT) for name in FOLDERS for file in (ROOT / name).rglob("*")]
    shared = [
        file
        for file in files
        if file.suffix in SOURCES
        and NOT_SHARED.isdisjoint(file.parts)
        and file.as_posix() not in REGISTRIES
    ]
    assert {file.parts[0] for file in shared} == set(FOLDERS)
    named = [
        f"{file}: {line.strip()}"
        for file in shared
        for line in PUBLIC_NAMES.sub("", f"{file}\n{(ROOT / file).read_text('utf-8')}").splitlines()
        if "klondike" in line.lower()
    ]
    assert not named, "\n".join(named)
