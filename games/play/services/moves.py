"""Applies one action to a game, in one transaction."""

import json
from datetime import datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from engine.contract import Refusal, Unreadable
from engine.play.steps import (
    GAME_OVER,
    MOVED_ON,
    advance,
    check_room,
    following,
    is_help,
    step_from,
)
from engine.text import Text
from games import actions, limits, policy
from games.actions import Request
from games.database import store
from games.history.line import made_lately
from games.history.steps import read_steps
from games.models import Game, Origin, Player, Status
from games.models.packing import StepValues
from games.play.callbacks import AFTER_END
from games.play.services import clock, confirmation
from games.play.services.finish import finish, resign
from games.refusals import BANNED, Code, RequestError
from games.training.services import attempts

NOT_YOURS = Text("Only its player can act on this game.")


class Outcome(NamedTuple):
    game: Game
    changed: bool = False
    state: Any = None
    """The game's position, if it has been loaded."""
    auto: tuple[str, ...] = ()
    reached: int | None = None
    """For an action that was already made: the version that it led to."""


def act(
    *,
    game_id: int,
    player_id: int,
    request: Request,
    lease: float,
    now: datetime | None = None,
    judgement: attempts.Judgement | None = None,
    known: Outcome | None = None,
) -> Outcome:
    """Applies one action to a game, or raises `RequestError` having changed nothing.

    `lease` is how long the table stays open.
    A training move raises `Unjudged` until it comes with its `judgement`. `known` is the game as
    the caller last saw it, which saves reading it. It may be out of date, and is used up.
    """
    game, state = (known.game, known.state) if known else (store.read_game(game_id), None)
    outcome = _plain_move(game, state, player_id, request, lease, now)
    outcome = outcome or _under_lock(game_id, player_id, request, lease, now, judgement)
    if outcome.game.is_finished and (tell := AFTER_END.get(outcome.game.origin)):
        tell(outcome.game, now)
    return outcome


def _plain_move(
    game: Game | None,
    state: Any,
    player_id: int,
    request: Request,
    lease: float,
    now: datetime | None,
) -> Outcome | None:
    """Works the move out first, and takes the lock only to save it.

    None leaves it to `_under_lock`. So does a refusal, as `game` may be out of date.
    """
    if game is None or game.player_id != player_id or not policy.has_begun(game):
        return None
    if game.is_training or request.action in (actions.PAUSE, actions.RESUME, actions.RESIGN):
        return None
    read, now = store.as_read(game), now or timezone.now()
    try:
        _admit(game, request, now, lease)
        state, steps = _move(game, state, request, now, None)
    except RequestError:
        return None
    if game.rules.won(state) or not store.save_if_unchanged(game, steps, read):
        return None
    return _moved(game, state, steps)


@transaction.atomic
def _under_lock(
    game_id: int,
    player_id: int,
    request: Request,
    lease: float,
    now: datetime | None,
    judgement: attempts.Judgement | None,
) -> Outcome:
    player, game = lock_own_game(game_id=game_id, player_id=player_id)
    now = now or timezone.now()
    if request.action in (actions.PAUSE, actions.RESUME):
        return _set_paused(game, request.action == actions.PAUSE, now, lease)
    if request.version < game.version and (reached := _already_reached(game, request)):
        return Outcome(game, reached=reached)
    _admit(game, request, now, lease)
    if request.action == actions.RESIGN:
        confirmation.before_resigning(game, request)
        resign(player, game, now, _message_id(request))
        return Outcome(game, changed=True)
    state, steps = _move(game, None, request, now, judgement)
    store.save_progress(game, steps)
    if game.rules.won(state):
        own_steps = game.steps.filter(automatic=False).count() - 1
        finish(player, game, Status.WON, now, own_steps)
    return _moved(game, state, steps)


def _admit(game: Game, request: Request, now: datetime, lease: float) -> None:
    check_current(game, request)
    if policy.is_out_of_time(game, now):
        is_race = game.origin == Origin.RACE
        reason = Text("The race’s time is up.") if is_race else Text("This round has closed.")
        raise RequestError(Code.FINISHED, reason, game.version)
    game.paused = False
    clock.note_presence(game, now, lease)


def _move(
    game: Game, state: Any, request: Request, now: datetime, judgement: attempts.Judgement | None
) -> tuple[Any, list[StepValues]]:
    """Plays the action, and the moves that follow by themselves, on `game` in memory."""
    rules = game.rules
    try:
        before = rules.load(game.snapshot) if state is None else state
        check_room(game, limits.ACTIONS_A_GAME)
        action, state, depth = step_from(game, before, request.action, store.undo_target)
    except Refusal as refusal:
        code = Code.MALFORMED if isinstance(refusal, Unreadable) else Code.ILLEGAL
        raise RequestError(code, refusal.reason, game.version) from None
    if is_help(rules, action, before, state) and game.origin not in (Origin.RACE, Origin.TRAINING):
        confirmation.before_help(game, request)
        game.assisted = True
    clock.note_move(game, now)
    steps = [_advance(game, action, state, depth, now, _message_id(request))]
    if game.is_training and action not in actions.WORDS:
        for move in attempts.follow(game, before, action, judgement):
            state = rules.apply(state, move)
            steps.append(_advance(game, move, state, game.depth + 1, now, message_id=None))
        return state, steps
    for move, reached in following(game, action, state, request.safe, made_lately):
        state = reached
        steps.append(_advance(game, move, state, game.depth + 1, now, message_id=None))
    return state, steps


def _moved(game: Game, state: Any, steps: list[StepValues]) -> Outcome:
    return Outcome(game, True, state, tuple(step.action for step in steps[1:]))


def _set_paused(game: Game, paused: bool, now: datetime, lease: float) -> Outcome:
    check_unfinished(game)
    if game.origin == Origin.RACE:
        raise RequestError(Code.ILLEGAL, Text("A race can’t be paused."), game.version)
    game.paused = paused
    if paused:
        clock.note_departure(game, now)
    clock.note_presence(game, now, lease)
    store.save_progress(game)
    return Outcome(game, changed=True)


def lock_own_game(*, game_id: int, player_id: int) -> tuple[Player, Game]:
    player, game = store.lock_player(player_id), store.read_game(game_id)
    if player and not player.is_active:
        raise RequestError(Code.FORBIDDEN, BANNED)
    if player is None or game is None or not policy.may_play(player, game):
        raise RequestError(Code.FORBIDDEN, NOT_YOURS)
    return player, game


def check_unfinished(game: Game) -> None:
    if game.is_finished:
        raise RequestError(Code.FINISHED, GAME_OVER, game.version)


def check_current(game: Game, request: Request) -> None:
    check_unfinished(game)
    if request.version != game.version:
        raise RequestError(Code.STALE, MOVED_ON, game.version)


def _message_id(request: Request) -> str:
    return json.dumps(request.id, ensure_ascii=False)


def _already_reached(game: Game, request: Request) -> int | None:
    """If this very message made the step after its version: the version that it led to."""
    later = read_steps(game, "version", "message_id", "automatic", first=request.version + 1)
    if next(later, ())[:2] != (request.version + 1, _message_id(request)):
        return None
    return next((version - 1 for version, _, automatic in later if not automatic), game.version)


def _advance(
    game: Game, action: str, state: Any, depth: int, now: datetime, message_id: str | None
) -> StepValues:
    advance(game, action, state, depth)
    return StepValues(
        version=game.version,
        depth=depth,
        action=action,
        message_id=message_id or "",
        automatic=message_id is None,
        at=now,
        snapshot=game.snapshot,
    )
