"""Copies the files of Pyodide that a browser needs, each beside its compressed form."""

import gzip
import json
import shutil
from pathlib import Path

FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)


def copy(package: Path, folder: Path) -> None:
    """They go in a folder named for their version, so their address outlasts our own releases."""
    version = json.loads((package / "package.json").read_text(encoding="utf-8"))["version"]
    shutil.rmtree(folder, ignore_errors=True)
    draft = folder / "draft"
    draft.mkdir(parents=True)
    for name in FILES:
        contents = (package / name).read_bytes()
        (draft / name).write_bytes(contents)
        (draft / f"{name}.gz").write_bytes(gzip.compress(contents, mtime=0))
    draft.rename(folder / f"pyodide-{version}")
