"""The solvers' cache is not taken on trust, and a failed compiler is run again."""

import shutil
from contextlib import suppress

import psutil
import pytest

from benchmarks.client import Visitor
from benchmarks.server import shared_solver_cache, wait_until


@pytest.fixture
def cache(tmp_path, _compiled_solvers):
    return shutil.copytree(shared_solver_cache(), tmp_path / "solvers")


def compilers(server):
    found = []
    for child in psutil.Process(server.process.pid).children():
        with suppress(psutil.Error):
            found += [child] * ("compile" in child.cmdline())
    return found


def test_an_emptied_cache_file_and_a_killed_compiler(launch, cache):
    # The smallest function, which is soon compiled again.
    code = min(cache.glob("*/exhaustive.*.nbc"), key=lambda file: file.stat().st_size)
    index = code.with_suffix("").with_suffix(".nbi")
    assert index.read_bytes()
    index.write_bytes(b"")
    server = launch({"NUMBA_CACHE_DIR": str(cache)})
    visitor = Visitor(server.url)

    wait_until(lambda: compilers(server), "the compiler")
    compilers(server)[0].kill()
    wait_until(lambda: visitor.get("/readyz").status == 503, "the probe to fail")
    assert visitor.get("/readyz").json()["failed_solvers"] == ["pegs"]

    server.wait_for_solvers()
    assert index.read_bytes()
    assert "Compiling the klondike" not in server.log
    with visitor.sit(visitor.start_game(kind="pegs", puzzle="latin-cross")) as table:
        assert table.act("check")["verdict"] == "solvable"


def test_on_another_processor_a_subprocess_compiles(launch, cache):
    server = launch({"NUMBA_CACHE_DIR": str(cache), "NUMBA_CPU_NAME": "generic"})
    wait_until(lambda: compilers(server), "the compiler")
    assert server.readiness()["solvers"] == []
    (compiler,) = compilers(server)
    server.stop()
    assert not compiler.is_running()
