"""The game's websocket."""

import asyncio
import contextlib
import json
import random
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from engine.contract import Json
from games import actions, limits, policy, push, sessions
from games.actions import Request
from games.database import store
from games.database.threads import in_database
from games.models import Game, Player
from games.play.exchange import Exchange
from games.play.services import clock, presence
from games.play.services.moves import NOT_YOURS
from games.refusals import Code, RequestError
from games.socket import handshake, messages, pace

HEARTBEAT_SECONDS = 60.0
"""How often, at most, a socket rechecks its session and renews its leases."""


class GameConsumer(AsyncWebsocketConsumer):
    exchange: Exchange

    def __init__(self) -> None:
        super().__init__()
        self.session_key = ""
        self.slot: str | None = None
        self.is_open = self.paused = False
        self.turn = asyncio.Lock()
        self.tasks: set[asyncio.Task[None]] = set()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async def handle_frames() -> Any:
            """Handles frames until another event comes. Channels would make a task for each."""
            while (message := await receive())["type"] == "websocket.receive":
                await self.dispatch(message)
            return message

        try:
            await super().__call__(scope, handle_frames, send)
        except Exception:
            # Channels skips this after a fault, and the heartbeat would go on for ever.
            await self.disconnect(handshake.CLOSE_FAULT)
            for group in self.groups or ():
                await self.channel_layer.group_discard(group, self.channel_name)
            raise

    async def dispatch(self, message: Any) -> None:
        # Skips Channels' trip to a thread to tidy connections, which makes a move a third dearer.
        # `in_database` sees to those.
        async with self.turn:
            await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self.session_key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        try:
            self.exchange = await in_database(self._admit)
        except RequestError as refusal:
            if refusal.code == Code.BUSY:
                # A refused handshake can't say why, and an outage is not a closed door.
                await self.accept()
                self.is_open = True
                await self._send(
                    messages.refused(refusal, None, None, handshake.language(self.scope))
                )
                await self._end(handshake.CLOSE_TRY_LATER)
            else:
                await self.close()
            return
        await self.accept()
        self.is_open = True
        # Joined before the board is read, so that no change can fall between the two.
        self.groups = [
            push.game_group(self.exchange.game_id),
            push.player_group(self.exchange.player_id),
        ]
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)
        try:
            await self.exchange.count_message()
            await in_database(self._take_slot)
            await self._send(await self.exchange.attend())
        except RequestError as refusal:
            await self._send(self.exchange.refuse(refusal, None))
            await self._end(handshake.CLOSE_TRY_LATER)
            return
        self._spawn(self._heartbeat())

    async def disconnect(self, code: int) -> None:
        self.is_open = False
        for task in self.tasks:
            task.cancel()
        if self.slot is None:
            return
        with contextlib.suppress(RequestError):
            await in_database(self._close_table, self.slot)
        # Any other table on this game renews the lease that this one just ended.
        await push.send(push.game_group(self.exchange.game_id), {"type": "catch.up"})

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        # uvicorn enforces this before reading the frame; other servers don't.
        if len(bytes_data or (text_data or "").encode()) > limits.FRAME_BYTES:
            await self._end(handshake.CLOSE_TOO_LARGE)
            return
        request = self.exchange.read(text_data)
        try:
            await self.exchange.count_message()
        except pace.Flood:
            await self._end(handshake.CLOSE_FLOODED)
            return
        except RequestError as refusal:
            if isinstance(request, Request):
                request = self.exchange.refuse(refusal, request.id)
        if not isinstance(request, Request):
            await self._send(request)
        elif request.action in actions.QUESTIONS:
            # On the side, so that moves and pushes don't wait for the solver.
            self._spawn(self._reply(request))
        else:
            await self._reply(request)

    async def board_changed(self, event: Json) -> None:
        board, sent = event["board"], self.exchange.version
        if board["version"] > sent or (board["version"] == sent and board["paused"] != self.paused):
            await self._send(board)

    async def catch_up(self, event: Json | None = None) -> None:
        if self.is_open:
            with contextlib.suppress(RequestError):
                await self.board_changed({"board": await self.exchange.attend()})

    async def session_ended(self, event: Json) -> None:
        if event["session"] in (None, push.session_tag(self.session_key)):
            await self._end(handshake.CLOSE_SESSION_ENDED)

    async def _reply(self, request: Request) -> None:
        for message in await self.exchange.reply(request):
            await self._send(message)

    async def _heartbeat(self) -> None:
        while self.is_open:
            # Spread out, as sockets all connect together after a restart.
            await asyncio.sleep(HEARTBEAT_SECONDS * random.uniform(0.7, 1))
            try:
                await in_database(self._keep_slot)
                await self.board_changed({"board": await self.exchange.attend()})
            except RequestError as refusal:
                if refusal.code == Code.FORBIDDEN:
                    await self._end(handshake.CLOSE_SESSION_ENDED)

    async def _send(self, message: Json) -> None:
        if message["type"] == "board":
            self.exchange.version = max(self.exchange.version, message["version"])
            self.paused = message["paused"]
        if self.is_open:
            # The client may have gone while we worked; `disconnect` is then on its way.
            with contextlib.suppress(OSError, RuntimeError):
                await self.send(json.dumps(message, separators=(",", ":")))

    async def _end(self, code: int) -> None:
        if self.is_open:
            self.is_open = False
            with contextlib.suppress(OSError, RuntimeError):
                await self.close(code)

    def _spawn(self, work: Any) -> None:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    # These run on a database thread.

    def _check_access(self, game: Game | None) -> tuple[Player, Game]:
        player = sessions.player_of(self.session_key)
        if player is None or game is None or not policy.may_watch(player, game):
            raise RequestError(Code.FORBIDDEN, NOT_YOURS)
        return player, game

    def _admit(self) -> Exchange:
        uuid = self.scope["url_route"]["kwargs"]["uuid"]
        player, game = self._check_access(Game.objects.filter(uuid=uuid).first())
        return Exchange(
            game.pk,
            player.pk,
            address=handshake.address(self.scope),
            is_owner=policy.owns(player, game),
            language=handshake.language(self.scope),
            lease=clock.SOCKET_LEASE,
            version=game.version,
            channel=self.channel_name,
        )

    def _take_slot(self) -> None:
        self.slot = limits.take_slot(self.exchange.player_id, clock.SOCKET_LEASE)

    def _keep_slot(self) -> None:
        assert self.slot is not None
        self._check_access(store.read_game(self.exchange.game_id))
        limits.keep_slot(self.slot, clock.SOCKET_LEASE)

    def _close_table(self, slot: str) -> None:
        limits.free_slot(slot)
        if self.exchange.is_owner:
            presence.leave(game_id=self.exchange.game_id, player_id=self.exchange.player_id)
