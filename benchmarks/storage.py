"""What a finished game of 80 steps adds to the database, with its deal and all indexes.

    python -m benchmarks.storage [--games N]

Players play side by side, a person's pace apart, and send ids like the browser's.
"""

import argparse
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.server import Server
from benchmarks.services import NotInstalled, Postgres


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=600, help="default: %(default)s")
    games = parser.parse_args().games
    for name in ("SQLite", "PostgreSQL"):
        print(name, flush=True)
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            try:
                address = stack.enter_context(Postgres()).new_database() if name != "SQLite" else ""
            except NotInstalled as reason:
                print(f"  Skipped: {reason}")
                continue
            site = Server(folder, {"DATABASE_URL": address})
            script = f"from benchmarks.storage_games import measure; measure({games})"
            for command in (["migrate", "-v0"], ["shell", "-v0", "-c", script]):
                if (done := site.manage(*command)).returncode:
                    raise SystemExit(done.stderr)
            print(done.stdout, end="", flush=True)


if __name__ == "__main__":
    main()
