from random import Random

import pytest

from benchmarks.chromium import DESKTOP, launch_on
from engine.klondike.first_deal import first_deal
from games import limits
from games.deals.spares import KEPT_FOR_ONLINE
from games.kinds import winnable_variants
from games.models import Deal
from tests.browser.conftest import PATIENCE_MS


@pytest.fixture
def spares(server):
    """Enough that no solver need stock a device. Returns the one that each draw-1 spare is."""
    easy = first_deal(Random(1))
    Deal.objects.bulk_create(
        Deal(kind=variant.kind, mode=variant.id, setup=setup, spare=True, known_winnable=True)
        for variant in winnable_variants()
        for seed in range(KEPT_FOR_ONLINE + limits.OFFLINE_DEALS_AT_ONCE)
        for setup in [easy if variant.id == "draw1" else variant.shuffle(Random(seed))]
    )
    return easy


@pytest.fixture
def reopen(browse, server, _chromium, tmp_path):
    """Closes the browser, if it is open, and starts it again on the same profile."""
    opened, faults = [], []

    def start():
        while opened:
            opened.pop().close()
        options = DESKTOP | {"base_url": server.url, "reduced_motion": "reduce"}
        opened.append(browser := launch_on(_chromium[0].browser_type, tmp_path, **options))
        browser.set_default_timeout(PATIENCE_MS)
        browser.on("weberror", lambda error: faults.append(error.error.stack))
        return browser.pages[0]

    yield start
    for browser in opened:
        browser.close()
    assert faults == []
