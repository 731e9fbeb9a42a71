"""The reviews and the Vegas snapshots that each release stored."""

import json
import re
import zlib
from contextlib import closing

import pytest

from benchmarks.client import Visitor
from benchmarks.server import Server
from tests.site.releases.make import PASSWORD, install

REVIEWS = "SELECT uuid, kind, findings FROM games_review JOIN games_game ON id = game_id"


@pytest.mark.parametrize("release", ["1.0", "1.1"])
def test_a_stored_review_keeps_its_findings_and_gains_its_marks(release, tmp_path):
    with closing(install(release, tmp_path)) as database:
        stored = {uuid: json.loads(findings) for uuid, _, findings in database.execute(REVIEWS)}
        with Server(tmp_path) as server:
            server.wait_for_solvers()
            ann = Visitor(server.url)
            ann.post("/accounts/login/", login="ann", password=PASSWORD)
            for uuid in stored:
                path = "/games/{}-{}-{}-{}-{}/review/".format(
                    *re.findall("(.{8})(.{4})(.{4})(.{4})(.*)", uuid)[0]
                )
                assert ann.get(path).status == 200
                last = ann.post(f"{path}run/").text.splitlines()[-1]
                assert json.loads(last)["result"]["pending"] is False
        rows = database.execute(REVIEWS).fetchall()
    assert {kind for _, kind, _ in rows} == {"klondike", "pegs"}
    for uuid, kind, text in rows:
        findings = json.loads(text)
        assert ("exact" if kind == "pegs" else "coaching") in findings
        for key in {"deal", "winnable", "lost", "line", "coaching"} & set(stored.get(uuid, ())):
            assert findings[key] == stored[uuid][key]


def test_vegas_snapshots_change_only_their_number_in_games_steps_and_packs(tmp_path):
    def snapshots(database):
        rows = database.execute(
            "SELECT snapshot FROM games_game UNION ALL SELECT snapshot FROM games_step"
        )
        found = [json.loads(text) for (text,) in rows]
        for (pack,) in database.execute("SELECT steps FROM games_pack ORDER BY id"):
            found += map(json.loads, zlib.decompress(pack[1:]).splitlines()[6:])
        return found

    with closing(install("1.1", tmp_path)) as database:
        # That release's one Vegas game is packed, so it gets a loose step too.
        vegas = "SELECT snapshot FROM games_game WHERE mode LIKE 'vegas%'"
        with database:
            database.execute(
                f"UPDATE games_step SET snapshot = ({vegas}), version = 999, "
                f"game_id = ({vegas.replace('snapshot', 'id')}) "
                "WHERE id = (SELECT max(id) FROM games_step)"
            )
        before = snapshots(database)
        Server(tmp_path).manage("migrate").check_returncode()
        assert sum(each["format"] == 2 for each in before) > 2
        assert snapshots(database) == [each | {"format": 1} for each in before]
