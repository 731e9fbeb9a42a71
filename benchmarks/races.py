"""Many races at once on one process, and one of them with a crowd of spectators.

    python -m benchmarks.races

It starts its own server on loopback. The racers share the machine, which should be otherwise idle.
"""

import argparse
import asyncio
import gc
import json
import time

import uvloop
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.client import Visitor
from benchmarks.load_bots import Bot, Tally, choose
from benchmarks.load_sites import Site, allow_many_sockets, report, running

SEATS = 4
PACE = 1.0


class Race:
    def __init__(self, url: str, number: int) -> None:
        self.racers = [Bot(url, number * SEATS + seat) for seat in range(SEATS)]
        self.path = ""
        self.due: list[list[float]] = [[] for _ in self.racers]
        """When each move of each seat was due."""

    def start(self) -> None:
        maker, *others = (racer.visitor for racer in self.racers)
        self.path = maker.post("/races/", draw=1, minutes=15).path
        for visitor in others:
            visitor.post(f"{self.path}join/")
        maker.post(f"{self.path}start/")

    async def open(self, visitor: Visitor, query: str = "") -> ClientConnection:
        return await connect(**visitor.handshake(self.path + query), ping_interval=None)

    async def sit(self, racer: Bot) -> ClientConnection:
        track = await self.open(racer.visitor)
        while not (game := json.loads(await track.recv())["game"]):
            pass
        handshake = racer.visitor.handshake(f"/games/{game}/")
        racer.socket = await connect(**handshake, ping_interval=None)
        racer.board = json.loads(await racer.socket.recv())
        return track

    async def play(self, seat: int, start: float, end: float, tally: Tally) -> None:
        racer = self.racers[seat]
        due = start + racer.randomness.uniform(0, PACE)
        while due < end and racer.board["status"] == "playing":
            await asyncio.sleep(due - time.monotonic())
            self.due[seat].append(due)
            # No undo, so that the track's count of moves names each one.
            await racer.act(choose(racer.board | {"can_undo": False}, racer.randomness))
            tally.seconds.append(time.monotonic() - due)
            due += PACE

    async def follow(self, track: ClientConnection, tally: Tally) -> None:
        """Times every rival's move, from when it was due to the first message that counts it."""
        counted = [0] * SEATS
        async for text in track:
            if not str(text).startswith('{"type":"race"'):
                continue
            now = time.monotonic()
            for seat, shown in enumerate(json.loads(text)["seats"]):
                if not shown["you"]:
                    moves = self.due[seat][counted[seat] : shown["moves"]]
                    tally.seconds += [now - due for due in moves]
                    counted[seat] = shown["moves"]


async def measure(site: Site, count: int, spectators: int, seconds: float) -> None:
    races = [Race(site.server.url, number) for number in range(count + 1)]
    for race in races:
        await asyncio.to_thread(race.start)
    acknowledged, tracked, watched = Tally(), Tally(), Tally()
    following = [
        asyncio.create_task(race.follow(await race.sit(racer), tracked))
        for race in races
        for racer in race.racers
    ]
    for _ in range(spectators):
        track = await races[0].open(Visitor(site.server.url), "?tables=1")
        following.append(asyncio.create_task(races[0].follow(track, watched)))
    await site.meter.settle()
    gc.freeze()
    start, before = time.monotonic(), site.meter.cpu()
    await asyncio.gather(
        *(
            race.play(seat, start, start + seconds, acknowledged)
            for race in races
            for seat in range(SEATS)
        )
    )
    cores = (site.meter.cpu() - before) / seconds
    await asyncio.sleep(2)
    tallies = {"Acknowledged": acknowledged, "On a rival's track": tracked, "Watched": watched}
    for name, tally in tallies.items():
        median, slowest = (tally.percentile(share) * 1e3 for share in (0.5, 0.99))
        report(name, f"{len(tally.seconds):,}: median {median:.0f} ms, 99th {slowest:.0f} ms")
    report("Never on a track", str((SEATS - 1) * len(acknowledged.seconds) - len(tracked.seconds)))
    report("Sockets lost", str(sum(task.done() for task in following)))
    report("The site", f"{cores:.2f} cores, {site.meter.megabytes():.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--races", type=int, default=100, choices=range(501), metavar="0-500")
    parser.add_argument(
        "--spectators", type=int, default=500, choices=range(2001), metavar="0-2000"
    )
    parser.add_argument("--seconds", type=int, default=20, choices=range(1, 301), metavar="1-300")
    arguments = parser.parse_args()
    allow_many_sockets()
    with running("sqlite") as site:
        uvloop.run(measure(site, arguments.races, arguments.spectators, arguments.seconds))


if __name__ == "__main__":
    main()
