"""Build hooks: the wheel gets its dependencies, pages, generated assets and Caddyfile."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface


class Dependencies(MetadataHookInterface):  # type: ignore[misc]
    def update(self, metadata: dict[str, Any]) -> None:
        lines = (Path(self.root) / "requirements.txt").read_text().splitlines()
        metadata["dependencies"] = [line for line in lines if line and not line.startswith("#")]


class Assets(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        from klondike_site import assets, paths

        if problem := assets.build():
            self.app.display_warning(
                f"This package will have no court art or offline play: {problem}"
            )
        if version != "editable":
            folders = (paths.TEMPLATES, paths.STATIC, paths.LOCALE, paths.DEPLOY, paths.VENDOR)
            for folder in filter(Path.exists, folders):
                build_data["force_include"][str(folder)] = f"klondike_site/{folder.name}"
