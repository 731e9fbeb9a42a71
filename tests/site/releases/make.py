"""Stores a small site and its backup as this release writes them.

Run `python -m tests.site.releases.make NAME`.
"""

import json
import re
import sqlite3
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from uuid import uuid4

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


def hold_an_evening(ann, bob, guest):
    """A club with a notice, an event, and a challenge between friends.

    Returns the addresses of their results, and words that their pages must keep.
    """
    club = ann.post("/clubs/", name="Côte d’Or").path
    bob.post(re.search(r"/clubs/invitations/[\w-]+/", ann.get(club).text)[0])
    ann.post(f"{club}post/", text="Bring biscuits")
    ann.post("/events/", title="League", variant="draw1", rounds=1, club=club.split("/")[2])
    event = ann.post("/events/", title="Open night", variant="freecell4", rounds=1).path
    for visitor in (ann, bob, guest):
        visitor.post(f"{event}join/", nickname="Zoë")
    ann.post(f"{event}next/")
    wait_until(lambda: ann.get(f"{event}state.json").json()["game"], "the round")
    for visitor in (ann, bob, guest):
        with visitor.sit(f"/games/{visitor.get(f'{event}state.json').json()['game']}/") as table:
            table.act(table.board["legal"][0])
            table.act("resign")
    wait_until(lambda: ann.get(f"{event}state.json").json()["status"] == "over", "the podium")
    bob.post("/challenges/", draw=1, to="ann")
    words = {club: ["Côte d’Or", "Bring biscuits", "League", "bob"], "/races/": ["/players/bob/"]}
    return [f"{event}state.json"], words


def send_offline_game(visitor):
    steps = [{"action": action} for action in ("6S-C", "undo", "redo", "resign")]
    game = {"id": str(uuid4()), "kind": "freecell", "setup": {"number": 1}, "steps": steps}
    return visitor.post("/games/import/", json.dumps(game).encode()).json()["url"]


def play_a_little(server):
    """A win, packed losses and their reviews, a puzzle, a daily, training, and live games."""
    url = server.url
    ann, bob, guest, finished = Visitor(url), Visitor(url), Visitor(url), []
    ann.sign_up("ann", PASSWORD)
    ann.post("/preferences/", felt="wine")
    for fields, hints, actions in (
        ({"kind": "klondike", "draw": 3}, 4, ["undo", "redo", "restart", "redo", "resign"]),
        ({"kind": "klondike", "scoring": "vegas"}, 2, ["pause", "resume", "resign"]),
        ({"kind": "pegs", "puzzle": "latin-cross"}, 5, []),
        ({"kind": "pegs", "start": "63 52 44", "diagonal": 1}, 0, ["63/41", "check", "resign"]),
        ({"kind": "klondike", "deal": "daily", "day": yesterday()}, 2, ["resign"]),
        ({"kind": "freecell", "number": 617}, 200, []),
        ({"kind": "spider", "suits": 2}, 6, ["undo", "resign"]),
    ):
        with ann.sit(game := ann.start_game(**fields)) as table:
            follow_hints(table, hints)
            for action in actions:
                table.act(action)
        ann.post(f"{game}review/run/")
        finished.append(game)
    finished.append(send_offline_game(ann))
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
    races = play_together(ann, bob)
    events, words = hold_an_evening(ann, bob, guest)
    results = {page: ann.get(page).json() for page in (*races, *events)}
    for result in results.values():
        for clock in ("now", "read_at"):
            result.pop(clock, None)
    return {
        "exports": {page: ann.get(page).json() for page in pages},
        "results": results,
        "words": words,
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
