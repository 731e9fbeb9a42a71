"""Hints and checks. The solver runs between two short transactions, never inside one."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils import timezone

from engine.contract import Budget, Hint, Json, Verdict
from engine.review.loss import Bounds, narrow
from engine.text import Text
from games import actions, policy
from games.actions import Request
from games.database import store
from games.history import solver_line
from games.history.line import line_of_play
from games.kinds import KINDS
from games.models import Game, Origin
from games.play.services import confirmation
from games.play.services.moves import check_current, check_unfinished, lock_own_game
from games.refusals import Code, RequestError
from games.solving import POOL, Job, owner_of
from games.training.services import attempts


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
    game: Game

    async def answer(self) -> Hint | Check:
        try:
            if self.job:
                return await self.job.result()
        except RequestError:
            if self.fallback is None:
                raise
        assert self.fallback is not None
        return self.fallback

    def way(self, found: Hint | Check) -> Json | None:
        """The new win that a training hint follows, with the position that it starts from."""
        win = found.win if isinstance(found, Hint) else ()
        return {"snapshot": self.game.snapshot, "moves": win} if win else None


def ask(*, game_id: int, player_id: int, address: str, request: Request) -> Question:
    with transaction.atomic():
        _, game = lock_own_game(game_id=game_id, player_id=player_id)
    check_current(game, request)
    if game.origin == Origin.RACE:
        raise RequestError(
            Code.ILLEGAL, Text("There is no help in a race. Undo is free."), game.version
        )
    if policy.round_of(game):
        raise RequestError(Code.ILLEGAL, Text("There is no help in an event."), game.version)
    if not game.rules.has_solver:
        raise RequestError(Code.ILLEGAL, Text("This game has no solver to ask."), game.version)
    confirmation.before_help(game, request)
    rules, is_hint = game.rules, request.action == actions.HINT
    state = rules.load(game.snapshot)
    if is_hint and game.is_training and (known := attempts.hint(game, state)):
        return Question(None, known, game)
    fallback = rules.quick_hint(state) if is_hint and not game.is_training else None
    if fallback and fallback.may_be_undone and game.kind in POOL.warm_kinds:
        fallback = None

    def work(budget: Budget) -> Hint | Check:
        if is_hint and game.is_training:
            return attempts.new_hint(rules, state, budget)
        return rules.solver().advise(state, budget) if is_hint else _check(game, state, budget)

    budgets = KINDS[game.kind].budgets
    seconds = budgets.hint if is_hint else budgets.check
    try:
        job = POOL.submit(work, kind=game.kind, seconds=seconds, owner=owner_of(player_id, address))
    except RequestError:
        if fallback is None:
            raise
        return Question(None, fallback, game)
    return Question(job, fallback, game)


@transaction.atomic
def record(
    *, game_id: int, player_id: int, request: Request, answer: str, way: Json | None = None
) -> None:
    """Marks the game assisted. The answer may be sent only once this has committed."""
    _, game = lock_own_game(game_id=game_id, player_id=player_id)
    check_unfinished(game)
    game.advice.update_or_create(
        version=request.version,
        action=request.action,
        defaults={"answer": answer, "at": timezone.now()},
    )
    game.assisted = True
    if game.is_training and answer:  # A hint with no move costs nothing.
        attempts.take_help(game, way)
    store.save_progress(game)


def _check(game: Game, state: Any, budget: Budget) -> Check:
    """Whether the game can still be won, and if not how far back. Runs on a solver thread."""
    decide = game.rules.solver().decide
    verdict = decide(state, budget)
    if verdict != Verdict.IMPOSSIBLE:
        return Check(verdict)
    line = line_of_play(game, game.version)
    try:
        winnable, lost = narrow(
            decide, solver_line.positions(line), budget, Bounds(None, game.depth)
        )
        with solver_line.reading():
            undos = None if winnable is None else line.undos_to(winnable)
    except RequestError:
        return Check(verdict)
    return Check(verdict, undos, lost == 0)
