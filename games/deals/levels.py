"""Grades a deal, the first time that someone looks."""

from contextlib import suppress

from engine.contract import Budget, Verdict
from engine.registry import rules_for
from games.kinds import variant_of
from games.models import Deal, Game, Level
from games.refusals import RequestError
from games.solving import POOL, Owner

SECONDS = 0.5


def grade_deal(game: Game, owner: Owner | None) -> None:
    """Grades the deal of a game that is finished, unless the solver is busy."""
    if game.is_finished:
        with suppress(RequestError):
            grade(game.deal, owner, SECONDS, is_won=game.is_won)


def grade(deal: Deal, owner: Owner | None, seconds: float, *, is_won: bool = False) -> None:
    """Sets `deal.level`, unless the solver can't tell whether it is winnable.

    Raises `RequestError` if the solver is busy.
    """
    variant = variant_of(deal)
    if deal.level or not variant.levels:
        return
    rules = rules_for(deal.kind, variant.revision)
    opening = rules.set_up(deal.setup)
    is_winnable = is_won or deal.known_winnable

    def work(budget: Budget) -> str:
        solver = rules.solver()
        verdict = Verdict.SOLVABLE if is_winnable else solver.decide(opening, budget)
        if verdict == Verdict.SOLVABLE and solver.grade:
            return solver.grade(opening) or ""
        return Level.UNWINNABLE if verdict == Verdict.IMPOSSIBLE else ""

    deal.level = POOL.submit(work, kind=deal.kind, seconds=seconds, owner=owner).wait()
    if deal.pk:
        Deal.objects.filter(pk=deal.pk).update(level=deal.level)
