"""Plays an upload through the server's rules, in memory and with no lock held."""

from itertools import islice
from typing import NamedTuple

from engine.contract import Illegal, Refusal, Unreadable
from engine.play.memory import MemoryGame
from engine.text import Text
from games import actions, limits
from games.database import batches
from games.imports.upload import SentStep, StepRefused, Upload
from games.models import Deal, Game, Origin, Pack, packing
from games.models.packing import StepValues
from games.play.services import clock
from games.refusals import ALREADY_WON, Code, RequestError

STEPS_A_SPELL = 100
"""Between spells it rests, so that other players' moves get the interpreter."""

_PROGRESS = (
    "snapshot",
    "version",
    "depth",
    "redo_depth",
    "total_moves",
    "score",
    "moves",
    "status",
)


class Replayed(NamedTuple):
    """A finished game and its steps, none of them saved."""

    game: Game
    packs: list[Pack]


def replay(upload: Upload) -> Replayed:
    """Raises `RequestError` unless the steps make a whole game.

    An export doesn't say whether safe cards went up by themselves. Unless the steps do, the
    reading that holds is taken, or else the refusal of the one that got further.
    """
    if all(step.action == actions.RESIGN for step in upload.steps):
        raise RequestError(Code.ILLEGAL, Text("This game has no move."))
    is_stated = any(step.safe is not None for step in upload.steps)
    refusals = []
    for safe in (False,) if is_stated else (False, True):
        reading = _Reading(upload, safe)
        try:
            return _as_stored(upload, reading.table, reading.play_all())
        except RequestError as refusal:
            refusals.append((reading.played, refusal))
    raise max(refusals, key=lambda each: each[0])[1]


class _Reading:
    def __init__(self, upload: Upload, safe: bool) -> None:
        self._sent, self._safe, rules = upload.steps, safe, upload.rules
        try:
            self.table = table = MemoryGame(rules, upload.setup)
        except Refusal as refusal:
            raise RequestError(Code.ILLEGAL, refusal.reason) from None
        if rules.won(table.state) or rules.automatic(table.state):
            raise RequestError(Code.ILLEGAL, ALREADY_WON)
        self.played = 0
        self._steps = [StepValues(0, 0, actions.DEAL, "", False, self._sent[0].at, table.snapshot)]

    def play_all(self) -> list[StepValues]:
        waiting = iter(self._sent)

        def play_some() -> bool:
            for step in islice(waiting, STEPS_A_SPELL):
                try:
                    self._play(step)
                except Refusal as refusal:
                    code = Code.MALFORMED if isinstance(refusal, Unreadable) else Code.ILLEGAL
                    raise StepRefused(code, step.number, refusal.reason) from None
                self.played += 1
            return self.played < len(self._sent)

        batches.repeat(play_some)
        if not self.table.is_finished:
            raise RequestError(Code.ILLEGAL, Text("This game is neither won nor resigned."))
        return self._steps

    def _play(self, step: SentStep) -> None:
        made = self.table.play(step.action, step.safe or self._safe)
        if self.table.version > limits.IMPORT_STEPS:
            raise Illegal(limits.IMPORT_TOO_LONG)
        self._steps += [StepValues(**each._asdict(), message_id="", at=step.at) for each in made]


def _as_stored(upload: Upload, table: MemoryGame, steps: list[StepValues]) -> Replayed:
    where = {"kind": upload.variant.kind, "mode": upload.variant.id}
    game = Game(
        **where,
        **{name: getattr(table, name) for name in _PROGRESS},
        deal=Deal(**where, setup=upload.setup),
        origin=Origin.PRACTICE,
        revision=upload.rules.revision,
        assisted=table.assisted or upload.assisted,
        created_at=steps[0].at,
        finished_at=steps[-1].at,
    )
    for step in steps:
        clock.note_presence(game, step.at, clock.SOCKET_LEASE)
        clock.note_move(game, step.at)
    if upload.playing_seconds is not None:
        game.playing_seconds = min(upload.playing_seconds, game.seconds)
        game.away_seconds = game.seconds - game.playing_seconds
    packs = [
        Pack(game=game, first=first, steps=packing.pack(steps[first : first + packing.VERSIONS]))
        for first in range(0, len(steps), packing.VERSIONS)
    ]
    return Replayed(game, packs)
