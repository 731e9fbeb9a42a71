"""Django takes one database to a process, so these tests run again in a process of their own."""

import os
import subprocess
import sys

import pytest

from klondike_site import paths


@pytest.mark.usefixtures("_compiled_solvers")
def test_the_tests_marked_locking_pass_on_postgresql(postgres, tmp_path):
    marked = [
        file for file in paths.ROOT.glob("tests/**/test_*.py") if "mark.locking" in file.read_text()
    ]
    inherited = {name: value for name, value in os.environ.items() if "PYTEST" not in name}
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-m", "locking", "--basetemp", tmp_path / "run", *marked],
        cwd=paths.ROOT,
        env=inherited | {"TEST_DATABASE_URL": postgres.new_database()},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
