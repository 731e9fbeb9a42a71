"""The socket of a watch link."""

from collections.abc import Iterator

from engine.contract import Json
from games import limits, push
from games.database.threads import in_database
from games.socket.feed import Hub, Watcher
from games.watching.selectors import shown, watched, watched_game

RELOAD_SECONDS = 20


class WatchHub(Hub):
    most_watchers = limits.WATCHERS_A_GAME

    def __init__(self, game_id: int, code: str) -> None:
        super().__init__(push.game_group(game_id))
        self._code = code
        self._board: Json = {"version": -1}

    @classmethod
    def find(cls, code: str) -> "WatchHub | None":
        game = watched_game(code)
        return cls(game.pk, code) if game else None

    async def load(self) -> None:
        game = await in_database(watched_game, self._code)
        self.has_ended = game is None
        if game:
            self._keep(watched(game))

    def take(self, event: Json) -> bool:
        if "board" in event:
            self._keep(shown(event["board"], is_at_table=True))
        return "board" not in event

    def _keep(self, latest: Json) -> None:
        if latest["version"] >= self._board["version"]:
            self._board = latest

    def advance(self) -> tuple[float, bool]:
        return RELOAD_SECONDS, True

    def texts_for(self, watcher: Watcher) -> Iterator[str]:
        yield self.text(None, lambda: self._board)
