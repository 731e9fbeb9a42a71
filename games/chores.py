"""The queue of work on finished games, which any number of processes share."""

import logging
import time
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import TypeVar

from django.db import models, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.database import batches
from games.kinds import KINDS
from games.models import Chore, Game, Player, Task
from games.refusals import OUTAGES, Code, RequestError

logger = logging.getLogger(__name__)

M = TypeVar("M", bound=models.Model)

Work = Callable[[Game], datetime | None]
"""Returns None when it is done, or else when to go on."""

SPELL_SECONDS = 1.0
PACK_AFTER = timedelta(minutes=1)
"""Its player is likely to open the replay or the review first."""
REVIEWED_FOR = timedelta(days=30)


def follow_up(player: Player, game: Game) -> None:
    """Queues the work on a game that has just ended."""
    now = timezone.now()
    due = {Task.PACK: now + PACK_AFTER}
    if game.deal_verdict == Game.VERDICT_PENDING:
        due[Task.JUDGE] = now
    if _gets_a_review(player, game):
        due[Task.REVIEW] = now
    _add(Chore(game=game, task=task, due_at=at) for task, at in due.items())


def ask_for_reviews(player: Player, game_ids: list[int]) -> None:
    """For finished games that an account has just adopted."""
    now = timezone.now()
    games = Game.objects.filter(pk__in=game_ids, finished_at__gt=now - REVIEWED_FOR)
    wanted = (game for game in games.defer("snapshot") if _gets_a_review(player, game))
    _add(Chore(game=game, task=Task.REVIEW, due_at=now) for game in wanted)


def _gets_a_review(player: Player, game: Game) -> bool:
    is_studied = KINDS[game.kind].is_shuffled and game.rules.has_solver and not game.is_training
    return is_studied and game.depth > 0 and not (player.is_guest or player.is_bot)


def _add(chores: Iterable[Chore]) -> None:
    Chore.objects.bulk_create(chores, ignore_conflicts=True)


def claim(rows: QuerySet[M], field: str, until: datetime) -> M | None:
    """Takes the latest row by `field` that no other process is taking, and sets it to `until`.

    That must take it out of `rows`. So the work itself holds no lock, and a row whose work fails or
    is cut short lets the others by, and comes back later.
    """
    if not rows.exists():  # On SQLite, even an idle transaction takes the write lock.
        return None
    with transaction.atomic():
        row = rows.select_for_update(skip_locked=True).order_by(f"-{field}").first()
        if row:
            rows.model._default_manager.filter(pk=row.pk).update(**{field: until})
    return row


def do_some(task: Task, work: Work) -> bool:
    """Works through those that are due for a short while. Returns whether more may be."""
    until, has_more = time.monotonic() + SPELL_SECONDS, True

    def do_one() -> bool:
        nonlocal has_more
        has_more = _do_next(task, work)
        return has_more and time.monotonic() < until

    batches.repeat(do_one)
    return has_more


def drop_old_reviews() -> None:
    """A site that never works ahead, or never catches up, would queue them for ever."""
    cutoff = timezone.now() - REVIEWED_FOR
    batches.delete_all(Chore.objects.filter(task=Task.REVIEW, due_at__lt=cutoff))


def _do_next(task: Task, work: Work) -> bool:
    now = timezone.now()
    due = Chore.objects.filter(task=task, due_at__lte=now)
    chore = claim(due, "due_at", now + batches.STALLED_AFTER)
    if chore is None:
        return False
    own = Chore.objects.filter(pk=chore.pk)
    try:
        game = Game.objects.select_related("deal").filter(pk=chore.game_id).first()
        again = work(game) if game else None
    except OUTAGES:
        raise
    except Exception as error:
        if isinstance(error, RequestError) and error.code == Code.BUSY:
            own.update(due_at=chore.due_at)
            raise
        logger.exception("The chore '%s' failed, and waits a day", chore)
        again = now + timedelta(days=1)
    if again:
        own.update(due_at=again)
    else:
        own.delete()
    return True
