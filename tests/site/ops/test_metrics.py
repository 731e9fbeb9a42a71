import pytest
from django.db import OperationalError
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.server import wait_until
from games.models import Deal
from games.ops import gauges
from games.solving import Owner
from tests.factories import account, client_for, klondike_game, lost_game
from tests.site.helpers import body, occupied, send


@pytest.fixture
def scrape(settings, client):
    settings.METRICS_TOKEN = "s3cret"

    def values():
        response = client.get("/metrics", headers={"Authorization": "Bearer s3cret"})
        return {
            " ".join([sample.name.removeprefix("klondike_"), *sample.labels.values()]): sample.value
            for family in text_string_to_metric_families(body(response))
            for sample in family.samples
        }

    return values


def test_it_is_off_without_a_token(client):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer s3cre", "Basic s3cret", "Bearer é"])
def test_it_needs_the_token_even_from_staff(scrape, header):
    response = client_for(account(is_staff=True)).get("/metrics", headers={"Authorization": header})
    assert (response.status_code, "klondike_" in body(response)) == (401, False)


def test_it_counts_play_and_reads_the_stock(scrape, solvers, settings):
    before, browser = scrape(), client_for(player := account())
    lost_game(player)
    game = klondike_game(player)
    Deal.objects.create(kind="klondike", mode="draw3", setup={}, level="hard", spare=True)
    for action in ("pause", "KS-F", "draw"):
        send(browser, game, action)
    browser.post("/races/", {"draw": 1})
    browser.post("/games/", {"kind": "chess"})
    settings.MEMBERS_ONLY = True
    with occupied(solvers, "a", "b"):
        job = solvers.submit(lambda _: 0, kind="pegs", seconds=1, owner=Owner("c", "c"))
        wait_until(lambda: scrape()["solver_jobs running"] == 2, "the jobs to start")
        after = scrape()
        job.future.cancel()
    changed = {name: after[name] - before[name] for name in after if after[name] != before[name]}
    assert changed.pop("move_seconds_sum") > 0
    assert {name: by for name, by in changed.items() if "bucket" not in name} == {
        "moves_total": 1,
        "move_seconds_count": 1,
        "refusals_total illegal": 1,
        "refusals_total malformed": 1,
        "races waiting": 1,
        "solver_jobs running": 2,
        "solver_jobs waiting": 1,
        "spare_deals klondike hard draw3": 1,
        "chores_due judge": 1,
        "chores_due review": 1,
    }
    assert scrape()["solver_jobs waiting"] == scrape()["solver_jobs running"] == 0


def test_it_answers_while_the_database_is_down(scrape, monkeypatch):
    def fail():
        raise OperationalError

    monkeypatch.setattr(gauges, "_races", fail)
    found = scrape()
    assert ("moves_total" in found, "races running" in found) == (True, False)
