"""Grades the deal of a finished game, the first time that someone looks."""

from contextlib import suppress

from engine.contract import Budget, Verdict
from games.kinds import variant_of
from games.models import Deal, Game, Level
from games.refusals import RequestError
from games.solving import POOL, Owner

SECONDS = 0.5


def grade_deal(game: Game, owner: Owner | None) -> None:
    """Sets `game.deal.level`, unless the solver is busy or can't tell whether it is winnable."""
    deal, rules = game.deal, game.rules
    if deal.level or not game.is_finished or not variant_of(game).levels:
        return
    opening = rules.set_up(deal.setup)
    is_winnable = game.is_won or deal.known_winnable

    def grade(budget: Budget) -> str:
        solver = rules.solver()
        verdict = Verdict.SOLVABLE if is_winnable else solver.decide(opening, budget)
        if verdict == Verdict.SOLVABLE and solver.grade:
            return solver.grade(opening) or ""
        return Level.UNWINNABLE if verdict == Verdict.IMPOSSIBLE else ""

    with suppress(RequestError):
        deal.level = POOL.submit(grade, kind=game.kind, seconds=SECONDS, owner=owner).wait()
        Deal.objects.filter(pk=deal.pk).update(level=deal.level)
