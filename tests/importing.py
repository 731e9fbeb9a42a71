"""Games as a device sends them."""

import json
from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from games.models import Game
from tests.positions import easy_deal


def upload(*actions, **fields):
    """A won game of Klondike, or else these actions, a second apart."""
    setup, moves = easy_deal()
    began = timezone.now() - timedelta(hours=2)
    steps = [
        {"action": action, "at": (began + timedelta(seconds=turn)).isoformat()}
        for turn, action in enumerate(actions or moves)
    ]
    return {"id": str(uuid4()), "kind": "klondike", "setup": setup, "steps": steps} | fields


def send_game(client, sent):
    text = sent if isinstance(sent, bytes) else json.dumps(sent)
    return client.post("/games/import/", text, content_type="application/json")


def stored(client, sent):
    response = send_game(client, sent)
    assert response.status_code == 200, response.json()
    return Game.objects.get(uuid=response.json()["url"].split("/")[2])
