import json

from asgiref.sync import async_to_sync


def send(client, game, action, version=None, id="a1"):
    """One message through the actions view; returns its reply."""
    game.refresh_from_db()
    message = {"id": id, "version": game.version if version is None else version, "action": action}
    url = f"{game.get_absolute_url()}actions/"
    return client.post(url, message, content_type="application/json").json()


def body(response):
    """The text of a response, streamed or not."""

    async def gather():
        return b"".join([part async for part in response.streaming_content])

    return (async_to_sync(gather)() if response.streaming else response.content).decode()


def last_line(response):
    return json.loads(body(response).splitlines()[-1])
