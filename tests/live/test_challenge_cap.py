"""Several people join a challenge at the same moment."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from benchmarks.server import wait_until
from games import limits
from games.challenges import services as challenges
from games.kinds import winnable_variants
from games.models import Deal
from tests.factories import account, client_for
from tests.live.test_locking import waiting_for_locks
from tests.racing import stock_easy_deals

pytestmark = pytest.mark.locking


def test_six_joins_at_once_keep_to_the_cap(transactional_db, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "ATTEMPTS_A_CHALLENGE", 2)
    stock_easy_deals()
    challenge = challenges.on_fresh_deal(
        player=account(), variant=winnable_variants()[0], hours=1, address="here"
    )
    clients = [client_for(account()) for _ in range(6)]

    def join(client):
        try:
            return client.post("/games/", {"challenge": challenge.code})
        finally:
            connection.close()

    with ThreadPoolExecutor(len(clients)) as threads, transaction.atomic():
        # No game on the deal can commit until all six have come as far as they can.
        Deal.objects.select_for_update().get(pk=challenge.deal_id)
        joining = [threads.submit(join, client) for client in clients]
        if connection.vendor == "postgresql":
            wait_until(lambda: waiting_for_locks() >= len(clients), "the joins to meet", 20)
    refused = [each.result() for each in joining if each.result().status_code != 302]
    assert [b"is full" in each.content for each in refused] == [True] * 4
    challenge.refresh_from_db()
    assert sorted(challenge.joined) == sorted(challenge.deal.games.values_list("pk", flat=True))
