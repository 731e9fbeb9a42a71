"""A live round for 100 guests at one address, on one process, with the limits on.

    python -m benchmarks.events

It starts its own server on loopback. The players share the machine, which should be otherwise idle.
Each does what a browser does, from joining to reading a review, and keeps the static files.
"""

import argparse
import asyncio
import gc
import json
import re
import time
from collections import Counter
from collections.abc import Awaitable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime

import uvloop
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.client import Response, Visitor
from benchmarks.load_bots import Bot, Refusal, Tally, choose
from benchmarks.load_sites import Site, allow_many_sockets, report, running
from benchmarks.server import Server
from engine.contract import Json

PACE = 1.0
JOINING_SECONDS = 10
"""How long the room takes to scan the code and type its nicknames."""
STATIC_FILE = re.compile(r'(?:href|src)="(/static/[^"]+\.(?:js|css))"')

refusals: Counter[str] = Counter()


def note(step: str, reply: Json) -> Json:
    if "code" in reply:
        refusals[f"{step}: {reply.get('message') or reply['error']}"] += 1
    return reply


async def get(visitor: Visitor, path: str) -> Response:
    return _checked(await asyncio.to_thread(visitor.get, path))


async def post(visitor: Visitor, path: str, body: bytes = b"", **fields: object) -> Response:
    return _checked(await asyncio.to_thread(visitor.post, path, body, **fields))


def _checked(response: Response) -> Response:
    if response.status != 200:
        refusals[f"{response.status} at …{response.path[-12:]}"] += 1
    return response


class Entrant(Bot):
    event: str
    game: str
    feed: ClientConnection

    cached: frozenset[str] = frozenset()

    async def load(self, page: Response) -> None:
        wanted = set(STATIC_FILE.findall(page.text)) - self.cached
        self.cached |= wanted
        for path in wanted:
            await get(self.visitor, path)

    async def open_page(self, query: str) -> None:
        await self.load(await get(self.visitor, self.event))
        await self.follow(query)

    async def follow(self, query: str) -> None:
        self.feed = await connect(**self.visitor.handshake(self.event + query), ping_interval=None)

    async def hear_of(self, *statuses: str) -> Json:
        while True:
            told = json.loads(await self.feed.recv())
            if told["type"] == "refused":
                raise Refusal(told)
            if told.get("status") in statuses:
                return dict(told)

    async def join(self, event: str, nickname: str) -> None:
        self.event = event
        await asyncio.sleep(self.randomness.uniform(0, JOINING_SECONDS))
        await self.open_page("?tables=1")
        page = await post(self.visitor, f"{event}join/", nickname=nickname)
        await self.feed.close()
        await self.load(page)
        await self.follow("?tables=1")

    async def get_ready(self) -> None:
        await self.hear_of("counting", "running")
        await self.feed.close()
        await self.open_page("?opening=1")

    async def sit(self, page: Awaitable[None], dealt: Tally, connected: Tally) -> None:
        await page
        told = await self.hear_of("running")
        start, self.game = datetime.fromisoformat(told["starts_at"]), f"/games/{told['game']}/"
        if not told["opening"]["view"]:
            raise Refusal(told)
        dealt.seconds.append(time.time() - start.timestamp())
        self.socket = await connect(**self.visitor.handshake(self.game), ping_interval=None)
        self.board = note("table", json.loads(await self.socket.recv()))
        connected.seconds.append(time.time() - start.timestamp())

    async def race(self, start: float, end: float, tally: Tally) -> None:
        due = start + self.randomness.uniform(0, PACE)
        while due < end and self.board["status"] == "playing":
            await asyncio.sleep(due - time.monotonic())
            await self.act(choose(self.board, self.randomness))
            tally.seconds.append(time.monotonic() - due)
            due += PACE

    async def look_back(self) -> None:
        await self.leave()
        await self.feed.close()
        await get(self.visitor, f"{self.game}result/")
        await self.open_page("?tables=1")
        await get(self.visitor, f"{self.game}review/")

    async def read_review(self, tally: Tally) -> None:
        start = time.monotonic()
        lines = (await post(self.visitor, f"{self.game}review/run/")).text.splitlines()
        if "result" in note("review", json.loads(lines[-1])):
            tally.seconds.append(time.monotonic() - start)


async def measure(site: Site, count: int, seconds: float) -> None:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(count + 1))
    (host := Visitor(site.server.url)).sign_up("host", "correct horse 9")
    event = host.post("/events/", title="Benchmark", variant="draw1", rounds=2, pace="live").path
    players = [Entrant(site.server.url, number) for number in range(count)]

    @contextmanager
    def costing(name: str) -> Iterator[None]:
        before = site.meter.cpu()
        yield
        report(name, f"{(site.meter.cpu() - before) / count * 1e3:.1f} ms of the site's CPU each")

    with costing("Joining"):
        await asyncio.gather(*(it.join(event, f"Guest {n}") for n, it in enumerate(players)))
    dealt, connected, acknowledged, reviewed = Tally(), Tally(), Tally(), Tally()
    # Each player sits down as soon as they can, however late the others' pages are.
    pages = [asyncio.create_task(it.get_ready()) for it in players]
    seats = asyncio.gather(
        *(it.sit(page, dealt, connected) for it, page in zip(players, pages, strict=True))
    )
    with costing("The countdown"):
        await asyncio.gather(post(host, f"{event}next/"), *pages)
    with costing("The start"):
        await seats

    ended = asyncio.gather(*(it.hear_of("between") for it in players))
    gc.freeze()
    start, before = time.monotonic(), site.meter.cpu()
    await asyncio.gather(*(it.race(start, start + seconds, acknowledged) for it in players))
    spent = site.meter.cpu() - before
    for name, tally in {"Cards, after the start": dealt, "Sockets open": connected}.items():
        report(name, f"median {tally.percentile(0.5):.2f} s, last {tally.percentile(1):.2f} s")
    median, slowest = (acknowledged.percentile(share) * 1e3 for share in (0.5, 0.99))
    moves = len(acknowledged.seconds)
    report("Acknowledged", f"{moves:,}: median {median:.0f} ms, 99th {slowest:.0f} ms")
    report("The site's CPU", f"{spent / moves * 1e3:.2f} ms a move")

    with costing("The round's end"):
        await asyncio.gather(post(host, f"{event}end/"), ended)
        await asyncio.gather(*(it.look_back() for it in players))
    with costing("A review"):
        await asyncio.gather(*(it.read_review(reviewed) for it in players))
    report("Reviews", f"{len(reviewed.seconds)}, the last after {reviewed.percentile(1):.0f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", type=int, default=100, choices=range(1, 101), metavar="1-100")
    parser.add_argument("--seconds", type=int, default=15, choices=range(1, 301), metavar="1-300")
    arguments = parser.parse_args()
    allow_many_sockets()
    # A site that has been up for a while has its stock of deals, and is not solving more.
    Server.defaults = {"KLONDIKE_RATE_LIMITS": "on", "KLONDIKE_WORK_AHEAD": "off"}
    with running("sqlite") as site:
        try:
            uvloop.run(measure(site, arguments.players, arguments.seconds))
        finally:
            report("Refusals", str(dict(refusals) or 0))


if __name__ == "__main__":
    main()
