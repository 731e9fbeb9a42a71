"""One client's side of one game: a message in, its reply out. Sockets and the view share it."""

import contextlib
import logging
import time
from dataclasses import dataclass
from functools import partial

from engine.contract import Hint, Json
from engine.play.messages import hint
from engine.text import Text
from games import actions, metrics, push
from games.actions import Request
from games.database import store
from games.database.threads import in_database
from games.history.games import race_of_game
from games.models import Game, Origin
from games.play.selectors import board
from games.play.services import advice, moves, presence
from games.play.services.advice import Check, Question
from games.refusals import Code, RequestError
from games.socket import messages, pace
from games.socket.messages import in_language
from games.solving import owner_of
from games.training.services import attempts

logger = logging.getLogger(__name__)

OUR_FAULT = Text("Something went wrong on our side. Your moves so far are saved.")


@dataclass
class Exchange:
    game_id: int
    player_id: int
    address: str
    is_owner: bool
    """False for staff, who only watch."""
    language: str
    lease: float
    version: int
    """The latest version that this client has been sent."""
    channel: str | None = None
    race_id: int | None = None
    _known: moves.Outcome | None = None
    """The game as it was last read or saved here."""

    async def count_message(self) -> None:
        """Raises `RequestError` if the player or their address is going too fast."""
        await pace.spend(self.player_id, self.address)

    def read(self, frame: str | None) -> Request | Json:
        """The request in a frame, or the refusal to send for it."""
        try:
            return messages.read_request(frame)
        except RequestError as refusal:
            return self.refuse(refusal, messages.ack_of(frame))

    def refuse(self, refusal: RequestError, ack: messages.Ack) -> Json:
        return messages.refused(refusal, ack, self.version, self.language)

    async def reply(self, request: Request) -> list[Json]:
        """The reply, and the board that follows a `stale`. Any change is committed and pushed."""
        try:
            if request.action == actions.LOOK:
                return [await self.attend() | {"ack": request.id}]
            if request.action in actions.QUESTIONS:
                return [await self._answer(request)]
            return [await self._act(request)]
        except RequestError as refusal:
            replies = [self.refuse(refusal, request.id)]
            if refusal.code == Code.STALE:
                with contextlib.suppress(RequestError):
                    replies.append(await self.attend())
            return replies
        except Exception:
            logger.exception("Game %s failed on %r", self.game_id, request.action)
            # Not `busy`, which would have the client send it again and again.
            return [self.refuse(RequestError(Code.ILLEGAL, OUR_FAULT), request.id)]

    async def attend(self) -> Json:
        """Notes that the player's table is open, and returns the current board."""
        game, message = await in_database(self._read)
        self._known = moves.Outcome(game)
        return message

    def _read(self) -> tuple[Game, Json]:
        game = (
            presence.attend(game_id=self.game_id, player_id=self.player_id, lease=self.lease)
            if self.is_owner
            else store.read_game(self.game_id)
        )
        if game is None:
            raise RequestError(Code.FORBIDDEN, moves.NOT_YOURS)
        return game, board(game)

    async def _act(self, request: Request) -> Json:
        started = time.monotonic()
        act = partial(
            moves.act,
            game_id=self.game_id,
            player_id=self.player_id,
            request=request,
            lease=self.lease,
        )
        known, self._known = self._known, None
        try:
            outcome = await in_database(act, known=known)
        except attempts.Unjudged as move:
            judgement = await move.submit(owner_of(self.player_id, self.address)).result()
            outcome = await in_database(act, judgement=judgement)
        if outcome.game.is_training:
            message = await in_database(board, outcome.game, outcome.state, outcome.auto)
        else:
            message = board(outcome.game, outcome.state, outcome.auto)
        if outcome.state is not None:
            # The next move starts from the state, and the collector walks all that sockets keep.
            del outcome.game.snapshot
        self._known = outcome
        # A repeat is pushed too: the first may have been saved with its answer lost.
        if is_news := outcome.changed or outcome.reached:
            await push.send(
                push.game_group(self.game_id),
                {"type": "board.changed", "board": message, "skip": self.channel},
            )
        if is_news and outcome.game.origin == Origin.RACE:
            await self._tell_race(message)
        if outcome.changed and request.action not in (actions.PAUSE, actions.RESUME):
            metrics.count_move(time.monotonic() - started)
        repeated = {"reached": outcome.reached} if outcome.reached else {}
        return message | repeated | {"ack": request.id}

    async def _tell_race(self, board: Json) -> None:
        if self.race_id is None:
            self.race_id = await in_database(race_of_game, self.game_id)
        event = {"type": "racer.moved", "game": self.game_id, "board": board}
        await push.send(push.race_group(self.race_id), event)

    async def _answer(self, request: Request) -> Json:
        game_id, player_id = self.game_id, self.player_id
        question = await in_database(
            advice.ask, game_id=game_id, player_id=player_id, address=self.address, request=request
        )
        found = await question.answer()
        answer = found.move or "" if isinstance(found, Hint) else found.verdict.value
        await in_database(
            advice.record,
            game_id=game_id,
            player_id=player_id,
            request=request,
            answer=answer,
            way=question.way(found),
        )
        return _reply_with(found, question, request, self.language)


def _reply_with(advice: Hint | Check, question: Question, request: Request, language: str) -> Json:
    if isinstance(advice, Hint):
        game, reason = question.game, in_language(advice.reason, language)
        message = hint(game.rules, game.snapshot, advice, reason, request.version)
        return message | {"ack": request.id}
    return {
        "type": "verdict",
        "ack": request.id,
        "version": request.version,
        "assisted": True,
        "verdict": advice.verdict.value,
        "undos": advice.undos,
        "lost_from_start": advice.lost_from_start,
    }
