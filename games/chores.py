"""The one queue of deferred work, which any number of processes share.

A process claims a chore by putting its date off, then works with no lock held. So no two repeat
each other, and a chore that is cut short lets the others by, and comes back by itself.
"""

import logging
import time
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.database import batches
from games.kinds import KINDS
from games.models import GAME_TASKS, Chore, Game, Player, Task
from games.refusals import OUTAGES, Code, RequestError

logger = logging.getLogger(__name__)

Work = Callable[[Any], datetime | None]
"""Is given the chore's game, player's id or name. Returns None when done, or else when to go on."""

TURN_SECONDS = 1.0
STALLED_AFTER = timedelta(minutes=5)
"""Work that is not done by then is taken over."""
PACK_AFTER = timedelta(minutes=1)
"""Its player is likely to open the replay or the review first."""
REVIEWED_FOR = timedelta(days=30)


def follow_up(player: Player, game: Game) -> None:
    """Queues the work on a game that has just ended."""
    now = timezone.now()
    due = {Task.PACK: now + PACK_AFTER}
    if game.deal_verdict == Game.VERDICT_PENDING:
        due[Task.JUDGE] = now
    if game.is_won and KINDS[game.kind].has_par and not game.is_training:
        due[Task.PAR] = now
    if _gets_a_review(player, game):
        due[Task.REVIEW] = now
    add(Chore(game=game, task=task, due_at=at) for task, at in due.items())


def ask_for_reviews(player: Player, game_ids: list[int]) -> None:
    """Queues reviews of the recent games that an account has just adopted."""
    now = timezone.now()
    games = Game.objects.filter(pk__in=game_ids, finished_at__gt=now - REVIEWED_FOR)
    wanted = (game for game in games.defer("snapshot") if _gets_a_review(player, game))
    add(Chore(game=game, task=Task.REVIEW, due_at=now) for game in wanted)


def _gets_a_review(player: Player, game: Game) -> bool:
    is_studied = game.rules.has_solver and not game.is_training
    return is_studied and game.depth > 0 and not (player.is_guest or player.is_bot)


def drop_old_reviews() -> None:
    """Forgets the reviews that have waited too long, on a site that never catches up with them."""
    cutoff = timezone.now() - REVIEWED_FOR
    batches.delete_all(Chore.objects.filter(task=Task.REVIEW, due_at__lt=cutoff))


def add(chores: Iterable[Chore]) -> None:
    """Queues the chores that aren't queued yet."""
    Chore.objects.bulk_create(chores, batch_size=500, ignore_conflicts=True)


def of_player(task: Task, player_id: int) -> QuerySet[Chore]:
    return Chore.objects.filter(task=task, player=player_id)


def begin(task: Task, player_id: int, **fields: Any) -> None:
    """Records work that the caller is about to do, in case it is cut short.

    Any earlier claim on it lapses.
    """
    fresh = {"due_at": timezone.now() + STALLED_AFTER, "claim": None, **fields}
    Chore.objects.update_or_create(task=task, player_id=player_id, defaults=fresh)


def put_off(chores: QuerySet[Chore], until: datetime) -> int:
    """Leaves the chores to whoever is free at that time. Returns how many there were."""
    return chores.update(due_at=until, claim=None)


def take_turn(task: Task, work: Work) -> bool:
    """Works through the chores that are due for a short while. Returns whether it did any."""
    until, has_worked = time.monotonic() + TURN_SECONDS, False

    def do_one() -> bool:
        nonlocal has_worked
        chore = _claim(task)
        if chore is None or not _do(chore, work):
            return False
        has_worked = True
        return time.monotonic() < until

    batches.repeat(do_one)
    return has_worked


def _claim(task: Task) -> Chore | None:
    """Takes the latest game's chore, as its player may be waiting. Any others go in line."""
    now = timezone.now()
    due = Chore.objects.filter(task=task, due_at__lte=now)
    if not due.exists():  # On SQLite, even an idle transaction takes the write lock.
        return None
    with transaction.atomic():
        order = "-due_at" if task in GAME_TASKS else "due_at"
        chore = due.select_for_update(skip_locked=True).order_by(order).first()
        if chore:
            chore.due_at, chore.claim = now + STALLED_AFTER, uuid4()
            chore.save(update_fields=["due_at", "claim"])
    return chore


def _do(chore: Chore, work: Work) -> bool:
    """Does a claimed chore, then drops it or puts it off. Returns False if the solver is busy."""
    own = Chore.objects.filter(pk=chore.pk, claim=chore.claim)
    try:
        game = Game.objects.select_related("deal").filter(pk=chore.game_id or 0).first()
        subject = game or chore.player_id or chore.name
        again = work(subject) if subject else None
    except OUTAGES:
        raise
    except Exception as error:
        if isinstance(error, RequestError) and error.code == Code.BUSY:
            put_off(own, timezone.now())
            return False
        # A game that fails is most likely damaged, and will fail again.
        wait = timedelta(days=1) if chore.game_id else STALLED_AFTER
        logger.exception("The chore '%s' failed, and waits %s", chore, wait)
        again = timezone.now() + wait
    if again:
        put_off(own, again)
    else:
        own.delete()
    return True
