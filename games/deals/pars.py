"""A deal's par: the shortest win that the solver or a player has found."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Q

from engine.registry import rules_for
from games.history.line import line_of_play
from games.kinds import KINDS, variant_of
from games.models import Deal, Game, Level
from games.solving import POOL, Owner


def is_wanted(deal: Deal) -> bool:
    return KINDS[deal.kind].has_par and deal.par is None and deal.level != Level.UNWINNABLE


def search(deal: Deal, owner: Owner | None) -> None:
    """Gives the deal the solver's par if it has none. Raises `RequestError` if that is busy."""
    if not is_wanted(deal):
        return
    rules = rules_for(deal.kind, variant_of(deal).revision)
    start = rules.start(deal.setup)
    job = POOL.submit(
        lambda budget: rules.solver().solve(start, budget),
        kind=deal.kind,
        seconds=KINDS[deal.kind].budgets.verdict,
        owner=owner,
    )
    if moves := job.wait().moves:
        _keep(deal, moves, None)


def settle(game: Game, owner: Owner | None = None) -> None:
    """Brings the par up to date with a finished game, whose line leaves out what was undone.

    The solver goes first, so that a player sets the par only by beating it.
    """
    deal = game.deal
    search(deal, owner)
    if KINDS[game.kind].has_par and game.is_won and (deal.par is None or game.depth < deal.par):
        _keep(deal, list(line_of_play(game, game.version).moves()), game.uuid)


def _keep(deal: Deal, moves: Sequence[str], by: UUID | None) -> None:
    deal.par, deal.par_line, deal.par_game = len(moves), " ".join(moves), by
    if deal.pk:
        longer = Deal.objects.filter(Q(par=None) | Q(par__gt=deal.par), pk=deal.pk)
        if not longer.update(par=deal.par, par_line=deal.par_line, par_game=by):
            deal.refresh_from_db(fields=["par", "par_line", "par_game"])
