import json
import threading
from contextlib import contextmanager

from asgiref.sync import async_to_sync
from django.urls import URLPattern

from games.models import Game
from games.solving import Owner
from games.urls import urlpatterns

ROUTES = [r for feature in urlpatterns for r in feature.url_patterns if isinstance(r, URLPattern)]
"""The site's own, without allauth's."""


def send(client, game, action, version=None, id="a1", **more):
    """One message through the actions view; returns its reply."""
    game.refresh_from_db()
    message = {"id": id, "version": game.version if version is None else version, "action": action}
    url = f"{game.get_absolute_url()}actions/"
    return client.post(url, message | more, content_type="application/json").json()


def body(response):
    """The text of a response, streamed or not."""

    async def gather():
        return b"".join([part async for part in response.streaming_content])

    return (async_to_sync(gather)() if response.streaming else response.content).decode()


def last_line(response):
    return json.loads(body(response).splitlines()[-1])


def start(client, **fields):
    response = client.post("/games/", fields)
    assert response.status_code == 302, body(response)
    return Game.objects.get(uuid=response.url.split("/")[2])


@contextmanager
def occupied(solvers, *owners):
    release = threading.Event()
    jobs = [
        solvers.submit(
            lambda budget: release.wait(60), kind="pegs", seconds=60, owner=Owner(owner, owner)
        )
        for owner in owners
    ]
    try:
        yield
    finally:
        release.set()
        for job in jobs:
            job.wait()
