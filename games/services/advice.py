"""Hints and checks. The solver runs between two short transactions, never inside one."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils import timezone

from engine.contract import Budget, Hint, Rules, Verdict
from engine.review import Bounds, narrow
from games import actions, limits
from games.actions import Request
from games.refusals import Refused
from games.selectors.games import line_of_play
from games.services import store
from games.services.play import check_current, check_unfinished, lock_own_game
from games.solving import POOL, Job


@dataclass(frozen=True)
class Check:
    verdict: Verdict
    undos: int | None = None
    """In a lost position: how many undos lead back to one known to be winnable."""
    lost_from_start: bool = False


@dataclass(frozen=True)
class Question:
    job: Job[Hint | Check] | None
    fallback: Hint | None
    """The answer if the solver can't take the question."""

    async def answer(self) -> Hint | Check:
        try:
            if self.job:
                return await self.job.result()
        except Refused:
            if self.fallback is None:
                raise
        assert self.fallback is not None
        return self.fallback


def ask(*, game_id: int, player_id: int, request: Request) -> Question:
    with transaction.atomic():
        _, game = lock_own_game(game_id=game_id, player_id=player_id)
    check_current(game, request)
    rules, is_hint = game.rules, request.action == actions.HINT
    state = rules.load(game.snapshot)
    fallback = rules.quick_hint(state) if is_hint else None
    line = [] if is_hint else [rules.load(at.snapshot) for at in line_of_play(game, game.version)]

    def work(budget: Budget) -> Hint | Check:
        return rules.solver().advise(state, budget) if is_hint else _check(rules, line, budget)

    seconds = limits.HINT_SECONDS if fallback else limits.CHECK_SECONDS
    try:
        job = POOL.submit(work, kind=game.kind, seconds=seconds, owner=f"player-{player_id}")
    except Refused:
        if fallback is None:
            raise
        return Question(None, fallback)
    return Question(job, fallback)


@transaction.atomic
def record(*, game_id: int, player_id: int, request: Request, answer: str) -> None:
    """Marks the game assisted. The answer may be sent only once this has committed."""
    _, game = lock_own_game(game_id=game_id, player_id=player_id)
    check_unfinished(game)
    game.advice.get_or_create(
        version=request.version,
        action=request.action,
        defaults={"answer": answer, "at": timezone.now()},
    )
    game.assisted = True
    store.save_progress(game)


def _check(rules: Rules[Any], line: list[Any], budget: Budget) -> Check:
    decide, last = rules.solver().decide, len(line) - 1
    verdict = decide(line[last], budget)
    if verdict != Verdict.IMPOSSIBLE:
        return Check(verdict)
    winnable, lost = narrow(decide, line, budget, Bounds(None, last))
    return Check(verdict, None if winnable is None else last - winnable, lost == 0)
