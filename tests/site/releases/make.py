"""Stores a small site and its backup as this release writes them.

Run `python -m tests.site.releases.make NAME`.
"""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.client import Visitor
from benchmarks.server import Server, wait_until

FOLDER = Path(__file__).parent
PASSWORD = "kept for good"


def install(name, folder):
    """Makes it the database of the site in that folder, and returns a connection to it."""
    (folder / "data").mkdir()
    database = sqlite3.connect(folder / "data" / "db.sqlite3")
    database.executescript((FOLDER / f"{name}.sql").read_text())
    return database


def follow_hints(table, at_most):
    for _ in range(at_most):
        if table.board["status"] != "playing" or not (move := table.act("hint")["move"]):
            return
        table.act(move)


def win_with_hints(visitor):
    for _ in range(10):
        with visitor.sit(game := visitor.start_game(kind="klondike", deal="winnable")) as table:
            follow_hints(table, 400)
            if table.board["status"] == "won":
                return game
    raise SystemExit("The hints lost ten winnable deals.")


def play_together(ann, bob):
    """A rated race and an answered challenge. Returns the addresses of their results."""
    bob.sign_up("bob", PASSWORD)
    for visitor in (ann, bob):
        race = visitor.post("/races/quick/", draw=1).path
    wait_until(lambda: ann.get(f"{race}state.json").json()["game"], "the start")
    for visitor, actions in ((bob, ["draw", "resign"]), (ann, ["draw", "draw", "resign"])):
        game = visitor.get(f"{race}state.json").json()["game"]
        with visitor.sit(f"/games/{game}/") as table:
            for action in actions:
                table.act(action)
    challenge = ann.post("/challenges/", game=game).path
    with bob.sit(bob.start_game(challenge=challenge.split("/")[2])) as table:
        for action in ("draw", "resign"):
            table.act(action)
    return [f"{race}state.json", f"{race}seats/2.json", f"{challenge}results.json"]


def play_a_little(server):
    """A win, packed losses and their reviews, a puzzle, a daily, training, and live games."""
    url = server.url
    ann, guest, finished = Visitor(url), Visitor(url), []
    ann.sign_up("ann", PASSWORD)
    ann.post("/preferences/", felt="wine")
    for fields, hints, actions in (
        ({"kind": "klondike", "draw": 3}, 4, ["undo", "redo", "restart", "redo", "resign"]),
        ({"kind": "klondike", "scoring": "vegas"}, 2, ["pause", "resume", "resign"]),
        ({"kind": "pegs", "puzzle": "latin-cross"}, 5, []),
        ({"kind": "pegs", "start": "63 52 44", "diagonal": 1}, 0, ["63/41", "check", "resign"]),
        ({"kind": "klondike", "deal": "daily", "day": yesterday()}, 2, ["resign"]),
    ):
        with ann.sit(game := ann.start_game(**fields)) as table:
            follow_hints(table, hints)
            for action in actions:
                table.act(action)
        ann.post(f"{game}review/run/")
        finished.append(game)
    server.manage("cleanup").check_returncode()
    game = win_with_hints(ann)
    with guest.sit(guest.start_game(kind="pegs", puzzle="triangle")) as table:
        follow_hints(table, 2)
    wait_until(
        lambda: ann.post("/games/", kind="klondike", deal="training").status == 200, "mining"
    )
    with ann.sit(ann.start_game(kind="klondike", deal="training")) as table:
        follow_hints(table, 1)
    with ann.sit(playing := ann.start_game(kind="klondike")) as table:
        for action in ("draw", "draw", "undo"):
            table.act(action)
    pages = [f"{game}export.json" for game in (*finished, game)]
    results = {page: ann.get(page).json() for page in play_together(ann, Visitor(url))}
    for result in results.values():
        result.pop("now", None)
    return {
        "exports": {page: ann.get(page).json() for page in pages},
        "results": results,
        "playing": {playing: table.board},
    }


def yesterday():
    return datetime.now(UTC).date() - timedelta(1)


def main(name):
    with tempfile.TemporaryDirectory() as folder:
        with Server(Path(folder)) as server:
            server.wait_for_solvers()
            expected = play_a_little(server)
        with closing(sqlite3.connect(Path(folder) / "data" / "db.sqlite3")) as database:
            database.executescript(
                "DELETE FROM games_deal WHERE spare AND id % 20; DELETE FROM django_session"
            )
            (FOLDER / f"{name}.sql").write_text("\n".join(database.iterdump()) + "\n")
        server.manage("backup", str(FOLDER / f"{name}.jsonl.gz")).check_returncode()
    (FOLDER / f"{name}.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
