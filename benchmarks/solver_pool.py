"""How long a review takes, and what a full solver pool does to another player's moves."""

import json
import statistics
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path
from random import Random

from benchmarks.client import Table, Visitor
from benchmarks.datasets import deals
from benchmarks.server import Server
from engine.klondike import RULES

GAMES = 40
GAME_LENGTH = 150
TIMED_MOVES = 400
ASKERS = 14
"""More than the pool's threads and its queue together."""
HARD_DEAL = "d3-0574"
"""One that the solver can't decide in the time of a check."""


def lose_a_long_game(visitor: Visitor, draw: int, random: Random) -> str:
    """Plays at random with a taste for progress. Returns the game once it has enough moves."""
    while True:
        game = visitor.start_game(kind="klondike", draw=draw)
        with visitor.sit(game) as table:
            while table.board["legal"] and table.board["moves"] < GAME_LENGTH:
                moves = [
                    *table.board["click"].values(),
                    *["draw"] * ("draw" in table.board["legal"]),
                ]
                table.act(random.choice(moves or table.board["legal"]))
            if table.act("resign").get("status") == "lost":
                return game


def time_reviews(url: str) -> None:
    visitor, random, seconds, outcomes = Visitor(url), Random(1), [], Counter[str]()
    for number in range(GAMES):
        game = lose_a_long_game(visitor, (1, 3)[number % 2], random)
        started = time.perf_counter()
        answer = json.loads(visitor.post(f"{game}review/run/").text.splitlines()[-1])
        seconds.append(time.perf_counter() - started)
        outcomes[answer["result"]["outcome"]] += 1
    print(
        f"Review of {GAMES} lost {GAME_LENGTH}-move games:"
        f" median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s; {dict(outcomes)}"
    )


def median_move(table: Table) -> float:
    times = []
    for _ in range(TIMED_MOVES):
        time.sleep(0.02)
        started = time.perf_counter()
        table.act("draw")
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times)


def on_a_hard_deal(server: Server, visitors: list[Visitor]) -> list[str]:
    """Starts a game for each visitor, and swaps in a deal that takes seconds to decide."""
    games = [visitor.start_game(kind="klondike", draw=3) for visitor in visitors]
    snapshot = RULES.dump(RULES.start(next(row for row in deals(3) if row["id"] == HARD_DEAL)))
    swap = f"Game.objects.update(snapshot={snapshot}); Step.objects.update(snapshot={snapshot})"
    if (done := server.manage("shell", "-c", swap)).returncode:
        raise SystemExit(done.stderr)
    return games


def time_moves(server: Server) -> None:
    player, askers = Visitor(server.url), [Visitor(server.url) for _ in range(ASKERS)]
    games, stop, replies = on_a_hard_deal(server, askers), threading.Event(), Counter[str]()

    def keep_asking(visitor: Visitor, game: str) -> None:
        with visitor.sit(game) as table:
            while not stop.wait(0.5):
                reply = table.act("check")
                replies[reply.get("verdict") or reply["code"]] += 1

    with player.sit(player.start_game()) as table:
        idle = median_move(table)
        threads = [
            threading.Thread(target=keep_asking, args=pair)
            for pair in zip(askers, games, strict=True)
        ]
        for thread in threads:
            thread.start()
        time.sleep(1)
        try:
            busy = median_move(table)
        finally:
            stop.set()
    for thread in threads:
        thread.join()
    print(
        f"Median move: {idle:.2f} ms idle, {busy:.2f} ms with the pool full"
        f" ({busy / idle:.2f} times); the askers got {dict(replies)}"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        server.wait_for_solvers()
        time.sleep(10)  # The stock of winnable deals fills.
        time_moves(server)
        time_reviews(server.url)


if __name__ == "__main__":
    main()
