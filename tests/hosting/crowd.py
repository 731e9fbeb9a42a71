"""Players who keep moving through a fault, and resend as the browser does."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from random import Random

from websockets.exceptions import WebSocketException

from benchmarks.client import Visitor
from benchmarks.server import wait_until
from tests.hosting.support import on, succeeds

PAUSE = 0.01


class Player:
    def __init__(self, servers, seed):
        self.servers = cycle(servers)
        self.randomness = Random(seed)
        self.visitor = Visitor(servers[0].url)
        self.game = self.visitor.start_game()
        self.acknowledged = []
        self.told_to_wait = []
        self.is_leaving = self.is_abandoned = False
        self._unanswered = None

    def play(self):
        while not self.is_abandoned and self.acknowledged[-1:] != ["resign"]:
            try:
                with on(next(self.servers), self.visitor).sit(self.game) as table:
                    self._play_at(table)
            except (OSError, WebSocketException):
                time.sleep(5 * PAUSE)

    def _play_at(self, table):
        while table.board and not self.is_abandoned and self.acknowledged[-1:] != ["resign"]:
            assert table.board["version"] >= len(self.acknowledged), "A move was lost"
            self._unanswered = self._unanswered or table.message(self._choose(table.board))
            reply = table.exchange(self._unanswered)
            if reply.get("code") == "busy":
                self.told_to_wait.append(reply["message"])
                time.sleep(10 * PAUSE)
                continue
            assert reply["type"] == "board", reply
            self.acknowledged.append(self._unanswered["action"])
            self._unanswered = None
            assert reply["version"] == len(self.acknowledged)
            time.sleep(self.randomness.uniform(0, 5 * PAUSE))

    def _choose(self, board):
        if self.is_leaving:
            return "resign"
        # Nothing goes to a foundation, so the game lasts.
        moves = [move for move in board["legal"] if not move.endswith("-F")]
        return self.randomness.choice(moves + ["undo"] * board["can_undo"])


class Crowd:
    """On the way out, checks that the site holds each acknowledged move once, and no other."""

    def __init__(self, *servers, size=4):
        self.servers = servers
        self.players = [Player(servers[n % 2 :] + servers[: n % 2], n) for n in range(size)]

    def __enter__(self):
        self._threads = ThreadPoolExecutor(len(self.players))
        self._playing = [self._threads.submit(player.play) for player in self.players]
        return self

    def __exit__(self, error, *_):
        try:
            if error is None:
                self._finish()
        finally:
            for player in self.players:
                player.is_abandoned = True
            self._threads.shutdown()

    def until(self, is_true_of, what):
        def is_done():
            for playing in self._playing:
                if playing.done():
                    playing.result()
            return all(map(is_true_of, self.players))

        wait_until(is_done, what)

    def plays_on(self, moves=5):
        goals = {player: len(player.acknowledged) + moves for player in self.players}
        self.until(lambda player: len(player.acknowledged) >= goals[player], "more moves")

    def _finish(self):
        self.plays_on()
        for player in self.players:
            player.is_leaving = True
        self.until(lambda player: player.acknowledged[-1] == "resign", "the games to end")
        for player in self.players:
            steps = player.visitor.get(f"{player.game}export.json").json()["steps"]
            assert [step["action"] for step in steps] == player.acknowledged
        assert "match their replay" in succeeds(self.servers[0], "verify_games")
