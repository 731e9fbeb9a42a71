from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.pegs.puzzles import PUZZLES
from games import policy
from games.forms.base import cleaned
from games.forms.filters import KLONDIKE_MEASURES, LeaderboardFilter
from games.kinds import KINDS, klondike, pegs
from games.kinds.ranking import Board, Period
from games.selectors.leaderboards import standings
from games.views import visitor


@require_safe
@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    chosen = cleaned(LeaderboardFilter(request.GET))
    board = _BOARD_OF[chosen["kind"]](chosen)
    context = {
        "chosen": chosen,
        "standings": standings(board, page=chosen["page"], viewer=visitor.player(request)),
        "kinds": [(kind.id, kind.name) for kind in KINDS.values()],
        "measures": [(measure.id, measure.name) for measure in KLONDIKE_MEASURES.values()],
        "periods": Period.choices,
        "scopes": [("unassisted", gettext("Unassisted")), ("all", gettext("All games"))],
        "origins": [("random", gettext("Random deals")), ("winnable", gettext("Winnable deals"))],
        "puzzles": PUZZLES.values(),
    }
    return render(request, "leaderboard/page.html", context)


def _klondike_board(chosen: dict[str, Any]) -> Board:
    mode, measure = klondike.mode_of(chosen["draw"]), KLONDIKE_MEASURES[chosen["board"]]
    period, today = Period(chosen["period"]), policy.today()
    if measure is klondike.WIN_RATE:
        return klondike.rate_board(mode, chosen["deal"], period, today)
    return klondike.win_board(mode, measure, period, today, chosen["games"] == "all")


def _pegs_board(chosen: dict[str, Any]) -> Board:
    assisted = chosen["games"] == "all"
    if chosen["puzzle"]:
        return pegs.puzzle_board(chosen["puzzle"], assisted)
    return pegs.solved_board(assisted)


_BOARD_OF = {"klondike": _klondike_board, "pegs": _pegs_board}
