"""Reporting a game to the staff."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from engine.text import Text
from games import limits, policy
from games.moderation.forms import ReportForm
from games.moderation.services import reports
from games.refusals import Code, RequestError
from games.web import visitor
from games.web.access import game_for

NOT_REPORTABLE = Text("Only another player’s finished game can be reported, unless it is struck.")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def report(request: HttpRequest, uuid: UUID) -> HttpResponse:
    game = game_for(request, uuid, policy.may_replay)
    if not policy.may_report(visitor.player(request), game):
        raise RequestError(Code.FORBIDDEN, NOT_REPORTABLE)
    form = ReportForm(request.POST if request.method == "POST" else None)
    if is_sent := form.is_valid():
        limits.REPORTS.spend(visitor.address(request))
        reporter = visitor.player_or_new_guest(request)
        reports.report(reporter=reporter, game=game, reason=form.cleaned_data["reason"])
    return render(
        request, "moderation/report.html", {"game": game, "form": form, "is_sent": is_sent}
    )
