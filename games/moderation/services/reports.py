"""Visitors' reports of games, which wait for staff beside the held wins."""

from django.db import transaction

from games.database import store
from games.models import Game, Player, Report

OPEN_REPORTS_A_GAME = 20
"""More would tell staff nothing new."""


@transaction.atomic
def report(*, reporter: Player, game: Game, reason: str) -> None:
    """Reports a game to the staff. Only each player's first report of it is kept."""
    if store.lock_player(game.player_id) is None:
        return
    if game.reports.filter(is_open=True).count() < OPEN_REPORTS_A_GAME:
        Report.objects.get_or_create(game=game, reporter=reporter, defaults={"reason": reason})
