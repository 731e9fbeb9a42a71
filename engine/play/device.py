"""Answers a table as the socket would, for a game that is saved on the player's device.

A saved game is JSON, which `static/js/offline/types.d.ts` describes. Its steps are only appended.
"""

from collections.abc import Callable

from engine.contract import Json, Refusal, Unreadable
from engine.play import messages, steps, words
from engine.play.memory import MemoryGame
from engine.registry import UnknownRules, rules_for
from engine.text import Text

NO_SOLVER = Text(
    "That needs the solver, which runs on the site. Once this game is sent, it gets a review."
)
UNKNOWN_RULES = Text("This game was dealt by a later release of the site, so it can’t be opened.")


class _Refused(Exception):
    def __init__(self, code: str, reason: Text) -> None:
        self.code, self.reason = code, reason


class Device:
    """Keeps the last game in memory, and plays only the steps that it has not seen."""

    def __init__(self, most_steps: int, translate: Callable[[str], str] = str) -> None:
        self._most_steps, self._translate = most_steps, translate
        self._game: MemoryGame | None = None
        self._id = ""
        self._played: list[str] = []
        """The id of each step that `_game` has had."""

    def answer(self, saved: Json, message: Json, now: float, elapsed: float) -> Json:
        """The `reply`, and the `changes` to save before it is shown.

        `now` is in seconds since 1970. `elapsed` is how long the table has been open since the
        last message.
        """
        changes: Json = {}
        try:
            game = self._open(saved)
            if saved["steps"] and not game.is_finished:
                changes["seconds"] = max(saved["seconds"], now - saved["steps"][0]["at"])
                changes["playing_seconds"] = saved["playing_seconds"] + elapsed * (not game.paused)
            reply = self._reply(game, saved | changes, message, now, changes)
        except _Refused as refusal:
            reason = refusal.reason.render(self._translate)
            version = self._game.version if self._game else None
            reply = {"type": "refused", "code": refusal.code, "message": reason, "version": version}
        if self._game:
            shown = reply if reply["type"] == "board" else _board(self._game, saved | changes, [])
            changes |= {"assisted": self._game.assisted, "paused": self._game.paused}
            changes["board"] = shown | {"auto": []}
            if reply.get("code") == "stale":
                reply["board"] = shown
        return {"reply": reply | {"ack": message["id"]}, "changes": changes}

    def _open(self, saved: Json) -> MemoryGame:
        game, self._game = self._game, None
        ids = [step["id"] for step in saved["steps"]]
        try:
            if game is None or self._id != saved["id"] or ids[: len(self._played)] != self._played:
                game = MemoryGame(rules_for(saved["kind"], saved["rules"]), saved["setup"])
                self._played = []
            for step in saved["steps"][len(self._played) :]:
                game.play(step["action"], step["safe"])
        except UnknownRules:
            raise _Refused("illegal", UNKNOWN_RULES) from None
        game.assisted |= saved["assisted"]
        game.paused = saved["paused"]
        self._game, self._id, self._played = game, saved["id"], ids
        return game

    def _reply(
        self, game: MemoryGame, saved: Json, message: Json, now: float, changes: Json
    ) -> Json:
        action = message["action"]
        if action == words.LOOK:
            return _board(game, saved, [])
        if message["id"] in self._played:
            reached = saved["steps"][self._played.index(message["id"])]["version"]
            return _board(game, saved, []) | {"reached": reached}
        if game.is_finished:
            raise _Refused("finished", steps.GAME_OVER)
        if action in (words.PAUSE, words.RESUME):
            game.paused = action == words.PAUSE
            return _board(game, saved, [])
        if message["version"] != game.version:
            raise _Refused("stale", steps.MOVED_ON)
        if action in words.QUESTIONS:
            return self._hint(game, action)
        if action == words.RESIGN and message.get("ask", "never") != "never":
            raise _Refused("unconfirmed", steps.ENDS_PRACTICE)
        safe = message.get("safe", False)
        try:
            if action != words.RESIGN:
                steps.check_room(game, self._most_steps)
            own, *automatic = game.play(action, safe)
        except Refusal as refusal:
            code = "malformed" if isinstance(refusal, Unreadable) else "illegal"
            raise _Refused(code, refusal.reason) from None
        game.paused = False
        self._played.append(message["id"])
        step = {"id": message["id"], "action": own.action, "safe": safe, "at": now}
        changes["steps"] = [*saved["steps"], step | {"version": game.version}]
        return _board(game, saved, [each.action for each in automatic])

    def _hint(self, game: MemoryGame, action: str) -> Json:
        found = game.rules.quick_hint(game.state) if action == words.HINT else None
        if found is None:
            raise _Refused("illegal", NO_SOLVER)
        game.assisted = True
        reason = found.reason.render(self._translate)
        return messages.hint(game.rules, game.snapshot, found, reason, game.version)


def _board(game: MemoryGame, saved: Json, auto: list[str]) -> Json:
    return messages.board(
        game,
        game.state,
        auto,
        started=game.total_moves > 0,
        seconds=saved["seconds"],
        playing_seconds=saved["playing_seconds"],
    )
