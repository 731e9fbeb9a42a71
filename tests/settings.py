"""The site's own settings, on a throwaway data folder.

`TEST_DATABASE_URL` names a PostgreSQL database. The tests then make one beside it, and use that.
"""

import atexit
import os
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.server import SITE_SETTINGS, shared_solver_cache

_folder = tempfile.mkdtemp(prefix="klondike-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in SITE_SETTINGS:
    os.environ.pop(_name, None)
os.environ.update(
    # scripts/test puts geckodriver beside Python.
    PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    KLONDIKE_DATA_DIR=_folder,
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""),
    EMAIL_URL="consolemail://",
    KLONDIKE_RATE_LIMITS="off",
    NUMBA_CACHE_DIR=shared_solver_cache(),
    # Or NumPy starts a spinning thread for each core in every process.
    OPENBLAS_NUM_THREADS="1",
    # Playwright keeps an event loop running while the tests read the database.
    DJANGO_ALLOW_ASYNC_UNSAFE="1",
)

from klondike_site.settings import *  # noqa: E402, F403
from klondike_site.settings import DATA_DIR, DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, so that other threads and a real server can open it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
