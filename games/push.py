"""Messages to open sockets, in this process and the others."""

import asyncio
import hashlib
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

_server_loop: asyncio.AbstractEventLoop | None = None


def use_running_loop() -> None:
    """Remembers the server's event loop, where a push from any thread must be made."""
    global _server_loop
    _server_loop = asyncio.get_running_loop()
    layer: Any = get_channel_layer()
    layer.start()


def game_group(game_id: int) -> str:
    return f"game.{game_id}"


def race_group(race_id: int) -> str:
    return f"race.{race_id}"


def event_group(event_id: int) -> str:
    return f"event.{event_id}"


def player_group(player_id: int) -> str:
    return f"player.{player_id}"


def session_tag(session_key: str) -> str:
    """Names a browser's session without passing its key around."""
    return hashlib.sha256(session_key.encode()).hexdigest()[:32]


async def send(group: str, message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    await layer.group_send(group, message)


def game_changed(game_id: int) -> None:
    """Once committed, has every socket on the game send its board."""
    _after_commit(game_group(game_id), {"type": "catch.up"})


def race_changed(race_id: int) -> None:
    """Once committed, has everyone who follows the race read it afresh."""
    _after_commit(race_group(race_id), {"type": "catch.up"})


def event_changed(event_id: int) -> None:
    """Once committed, has everyone who follows the event read it afresh."""
    _after_commit(event_group(event_id), {"type": "catch.up"})


def entrant_joined(event_id: int) -> None:
    """The same, but in no hurry."""
    _after_commit(event_group(event_id), {"type": "entrant.joined"})


def close_sockets(player_id: int, session_key: str | None = None) -> None:
    """Once committed, closes the player's sockets, or only those of one browser."""
    session = session_tag(session_key) if session_key else None
    _after_commit(player_group(player_id), {"type": "session.ended", "session": session})


def _after_commit(group: str, message: dict[str, Any]) -> None:
    transaction.on_commit(lambda: _send_from_thread(group, message))


def _send_from_thread(group: str, message: dict[str, Any]) -> None:
    if _server_loop:
        asyncio.run_coroutine_threadsafe(send(group, message), _server_loop)
    else:
        async_to_sync(send)(group, message)
