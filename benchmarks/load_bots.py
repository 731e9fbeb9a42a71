"""Bots that play Klondike over real sockets, from what the server shows them."""

import asyncio
import json
import math
import time
from dataclasses import dataclass, field
from random import Random

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from benchmarks.client import TIMEOUT, Visitor
from engine.contract import Json

GAME_LENGTH = 150
"""The actions after which an impatient bot gives up and deals again."""
UNDO_CHANCE = 0.03


class Refusal(Exception):
    pass


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    games: int = 0

    def percentile(self, share: float) -> float:
        ordered = sorted(self.seconds) or [float("nan")]
        return ordered[int(share * (len(ordered) - 1))]


def choose(board: Json, randomness: Random) -> str:
    if board["can_undo"] and randomness.random() < UNDO_CHANCE:
        return "undo"
    rising: list[str] = [move for move in board["legal"] if move.endswith("-F")]
    return randomness.choice(rising or board["legal"] or ["undo"])


class Bot:
    socket: ClientConnection

    def __init__(self, url: str, seed: int) -> None:
        self.visitor = Visitor(url)
        self.randomness = Random(seed)
        self.board: Json = {}
        self.actions_left: float = math.inf

    def grow_impatient(self) -> None:
        """From now on it gives up each game in time, out of step with the others."""
        self.actions_left = self.randomness.randint(1, GAME_LENGTH)

    async def deal(self) -> None:
        """As a browser does: the form, the table's page, then the socket."""
        await self.leave()
        draw = self.randomness.choice((1, 3))
        game = await asyncio.to_thread(self.visitor.start_game, kind="klondike", draw=draw)
        self.socket = await connect(**self.visitor.handshake(game), ping_interval=None)
        self.board = json.loads(await self.socket.recv())

    async def leave(self) -> None:
        if self.board:
            await self.socket.close()

    async def act(self, action: str) -> None:
        version = self.board["version"]
        await self.socket.send(json.dumps({"id": version, "version": version, "action": action}))
        async with asyncio.timeout(TIMEOUT):
            while (reply := json.loads(await self.socket.recv())).get("ack") != version:
                pass
        if reply["type"] != "board" or reply["version"] <= version:
            raise Refusal(reply)
        self.board = reply

    async def move(self) -> None:
        await self.act(choose(self.board, self.randomness))
        if self.board["status"] != "playing":
            await self.deal()

    async def play(self, start: float, end: float, pace: float, tally: Tally) -> None:
        """Times each reply from when its move was due, so that a stall can't hide its backlog."""
        due = start + self.randomness.uniform(0, pace)
        try:
            while due < end:
                await asyncio.sleep(due - time.monotonic())
                self.actions_left -= 1
                is_last = self.actions_left == 0
                await self.act("resign" if is_last else choose(self.board, self.randomness))
                tally.seconds.append(time.monotonic() - due)
                if self.board["status"] != "playing":
                    await self.deal()
                    self.actions_left = GAME_LENGTH
                    tally.games += 1
                due += pace
        except (OSError, RuntimeError, WebSocketException, Refusal) as error:
            tally.errors.append(repr(error))
