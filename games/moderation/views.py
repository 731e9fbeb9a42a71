"""Reporting a game or a text to the staff."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.text import Truncator
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from engine.text import Text
from games import limits, policy
from games.clubs.selectors import notices_of
from games.clubs.views.pages import find_invitation
from games.models import Event
from games.moderation.forms import ReportForm, TextReportForm
from games.moderation.services import reports, texts
from games.names import Shared
from games.refusals import Code, RequestError
from games.web import visitor
from games.web.access import game_for
from games.web.clubs import OutsiderError, member_for

SHOWN = 60
"""How many characters of a text are enough to choose it by."""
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


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def report_text(request: HttpRequest, code: str, model: type[Shared]) -> HttpResponse:
    """Whoever has the link may report its title or any of its nicknames."""
    limits.STATE_READS.spend(visitor.address(request))
    where: Shared = get_object_or_404(model._default_manager.all(), code=code)  # type: ignore[assignment]
    if isinstance(where, Event) and not policy.may_see_event(visitor.player(request), where):
        raise OutsiderError
    subjects: dict[str, texts.Written] = {"title": where} if isinstance(where, Event) else {}
    subjects |= {str(each.pk): each for each in where.nicknames.exclude(text="").order_by("text")}
    return _report_one_of(request, subjects, where.get_absolute_url())


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def report_in_club(request: HttpRequest, code: str) -> HttpResponse:
    """A member may report the club's name or any of its notices."""
    club = member_for(request, code).club
    subjects: dict[str, texts.Written] = {"name": club}
    subjects |= {str(each.pk): each for each in notices_of(club)}
    return _report_one_of(request, subjects, club.get_absolute_url())


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def report_invitation(request: HttpRequest, code: str) -> HttpResponse:
    """Whoever is invited to a club may report its name."""
    back = reverse("club_invitation", args=[code])
    return _report_one_of(request, {"name": find_invitation(request, code)}, back)


def _report_one_of(
    request: HttpRequest, subjects: dict[str, texts.Written], back: str
) -> HttpResponse:
    written = {key: Truncator(texts.text_of(it)).chars(SHOWN) for key, it in subjects.items()}
    form = TextReportForm(written, request.POST if request.method == "POST" else None)
    if is_sent := form.is_valid():
        limits.REPORTS.spend(visitor.address(request))
        subject, reason = subjects[form.cleaned_data["text"]], form.cleaned_data["reason"]
        texts.report(reporter=visitor.player_or_new_guest(request), subject=subject, reason=reason)
    context = {"back": back, "texts": written, "form": form, "is_sent": is_sent}
    return render(request, "moderation/report_text.html", context)
