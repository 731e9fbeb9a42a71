"""Reviews a finished game on the solver pool, and keeps the result."""

from engine.contract import Budget, Verdict
from engine.review import Findings, Progress, review
from games import limits
from games.models import Game, Review
from games.selectors.line import line_of_play
from games.services import solver_line
from games.services.totals import settle_luck
from games.solving import POOL, Job, Owner


def begin_review(*, game: Game, owner: Owner, progress: Progress) -> Job[Findings]:
    rules, played = game.rules, line_of_play(game, game.version)
    line, moves = solver_line.positions(played), solver_line.moves(played)
    return POOL.submit(
        lambda budget: review(rules, line, moves, budget, progress),
        kind=game.kind,
        seconds=limits.SOLVE_SECONDS,
        owner=owner,
    )


def keep_review(*, game: Game, findings: Findings, budget: Budget) -> Findings:
    """Returns what is kept, which is another visitor's result if theirs came first."""
    if budget.is_cancelled:  # The server is stopping, and cut the search short.
        return findings
    stored, _ = Review.objects.get_or_create(game=game, defaults={"findings": findings})
    settle_luck(game, Verdict(findings["deal"]))
    kept: Findings = stored.findings
    return kept
