"""Ends a game and counts it. The caller holds the player's lock."""

from datetime import datetime

from django.conf import settings

from engine.contract import Verdict
from games import actions, chores
from games.kinds import KINDS
from games.models import Game, Origin, Player, Standing, Status
from games.play.services import clock
from games.stats.selectors import milestones
from games.stats.services import totals
from games.training.services import attempts


def resign(player: Player, game: Game, now: datetime, message_id: str = "") -> None:
    clock.note_resignation(game, now)
    game.version += 1
    game.steps.create(
        version=game.version,
        depth=game.depth,
        action=actions.RESIGN,
        message_id=message_id,
        at=now,
        snapshot=game.snapshot,
    )
    finish(player, game, Status.LOST, now)


def finish(player: Player, game: Game, status: Status, now: datetime, own_steps: int = 0) -> None:
    """Ends the game and counts it. `own_steps` leaves out the moves that the server played."""
    game.status, game.finished_at = status, now
    if game.is_training:
        attempts.end(game)
    else:
        _count(player, game, own_steps)
    game.save()
    chores.follow_up(player, game)


def _count(player: Player, game: Game, own_steps: int) -> None:
    if game.origin == Origin.RACE and not game.total_moves:
        game.started_at = None  # With no move, it was not played.
    if progress := KINDS[game.kind].progress:
        game.home, game.hidden = progress(game.rules.view(game.rules.load(game.snapshot)))
    if game.is_won or game.deal.known_winnable:
        game.deal_verdict = Verdict.SOLVABLE
    elif game.started_at and not game.is_practice and game.rules.has_solver:
        game.deal_verdict = Game.VERDICT_PENDING
    top_pace = KINDS[game.kind].top_pace
    is_watched = settings.RATE_LIMITS and game.is_won and not game.is_practice
    if is_watched and top_pace and own_steps > top_pace * (game.seconds - game.longest_pause):
        game.standing = Standing.HELD
    before = milestones.reached(player) if game.is_won else None
    game.records = totals.count(player, game)
    if before is not None:
        game.records += sorted(milestones.reached(player) - before)
