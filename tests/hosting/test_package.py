"""The wheel, installed in a clean environment outside the checkout. It needs a package index."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.conf import settings
from numba.core.caching import UserProvidedCacheLocator

from benchmarks.client import Visitor
from benchmarks.server import Server
from klondike_site import paths
from tests.hosting.support import in_shell, succeeds, win_pegs


def run(*command):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert done.returncode == 0, done.stdout + done.stderr


def files_in(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.suffix != ".pyc")
    return {file: file.stat().st_mtime_ns for file in files}


def lend_compiled_code(server, venv):
    """Copies this checkout's compiled solvers to the site, but for each one's smallest function."""
    cache = Path(in_shell(server, "from django.conf import settings; print(settings.SOLVER_CACHE)"))
    (installed,) = venv.glob("lib/*/site-packages/engine")
    subfolder = UserProvidedCacheLocator.get_suitable_cache_subpath
    for package in paths.ENGINE.rglob("__init__.py"):
        compiled = Path(settings.SOLVER_CACHE) / subfolder(package)
        if files := list(compiled.glob("*.nbc")):
            copy = cache / subfolder(installed / package.relative_to(paths.ENGINE))
            shutil.copytree(compiled, copy)
            (copy / min(files, key=lambda file: file.stat().st_size).name).unlink()


@pytest.mark.usefixtures("_compiled_solvers")
def test_the_installed_site_plays_both_games_and_writes_only_to_its_data_folder(tmp_path):
    # By way of the source archive, which holds none of the checkout's built files.
    run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", paths.ROOT)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    venv, home, scratch = tmp_path / "venv", tmp_path / "home", tmp_path / "tmp"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    run(sys.executable, "-m", "pip", "--python", venv, "install", "--no-compile", wheel)
    scratch.mkdir()

    server = Server(tmp_path / "cwd", manage=[str(venv / "bin" / "klondike-site")])
    server.environment = {"HOME": str(home), "TMPDIR": str(scratch), "PATH": str(venv / "bin")}
    lend_compiled_code(server, venv)
    before = files_in(tmp_path)
    with server:
        visitor = Visitor(server.url)
        win_pegs(visitor)
        game = visitor.start_game()
        server.wait_for_solvers()
        with visitor.sit(game) as table:
            assert table.act("draw")["version"] == 1
            assert table.act("hint")["type"] == "hint"

        assets = set(re.findall(r'"(/(?:static|translations)/[^"]+)"', visitor.get(game).text))
        (courts,) = (path for path in assets if path.endswith("art/courts/courts.css"))
        assert "<svg" in visitor.get(courts.replace("courts.css", "heart_king.svg")).text
        texts = [path for path in assets if path.endswith((".css", ".js"))]
        assert {visitor.get(path).status for path in texts} == {200}
        assert list(venv.rglob("klondike_site/static/art/courts/LICENSE*"))
        assert visitor.get("/offline/service-worker.js").status == 200
        assert list(venv.rglob("klondike_site/vendor/pyodide-*/pyodide.asm.wasm.gz"))

        visitor.post("/preferences/", language="fr")
        assert "Classement" in visitor.get("/leaderboard/").text
        assert "All 2 games match" in succeeds(server, "verify_games")
        assert (paths.DEPLOY / "Caddyfile").read_text() == succeeds(server, "caddyfile")

    data = home / ".local/share/klondike-site"
    written = {file for file, _ in files_in(tmp_path).items() ^ before.items()}
    assert data / "db.sqlite3" in written
    assert any(file.suffix == ".nbc" for file in written), "It compiled nothing"
    assert [file.name for file in written if not file.is_relative_to(data)] == [
        f"server-{server.port}.log"
    ]
    assert "Traceback" not in server.log
