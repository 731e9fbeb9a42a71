"""The Klondike solver page, for a deal that the visitor brings."""

from http import HTTPStatus

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_POST, require_safe

from engine.contract import Answer, Json, Verdict
from engine.klondike import RULES
from engine.klondike.formats import WRITERS, write_deal
from games import limits
from games.history.frames import line_frames, picture
from games.kinds.klondike.forms import TOO_LARGE, DealForm, fields_of
from games.refusals import Code, say
from games.solving import POOL
from games.web import visitor
from games.web.forms import cleaned
from games.web.streaming import stream_job


@require_safe
def solver(request: HttpRequest) -> HttpResponse:
    """A shared address has its deal read here, so that a bad one is a 400."""
    reading = _reading(_charged(request, request.GET)) if "cards" in request.GET else None
    context = {
        "kind": RULES.kind,
        "reading": reading,
        "typed": reading["written"]["pysol"] if reading and "written" in reading else None,
        "most_bytes": limits.DEAL_TEXT_BYTES,
        "most_kilobytes": limits.DEAL_TEXT_BYTES // 1000,
        "most_deals": limits.DEALS_IN_A_TEXT,
        "too_large": say(TOO_LARGE),
    }
    return render(request, "klondike/solver.html", context, status=_status(reading))


@require_POST
def read(request: HttpRequest) -> HttpResponse:
    reading = _reading(_charged(request, request.POST))
    return JsonResponse(reading, status=_status(reading))


def _status(reading: Json | None) -> HTTPStatus:
    return HTTPStatus.BAD_REQUEST if reading and "error" in reading else HTTPStatus.OK


def _reading(form: DealForm) -> Json:
    try:
        cleaned(form)
    except BadRequest as error:
        return {"error": str(error), "code": Code.MALFORMED, "count": form.count}
    return {
        "count": form.count,
        "format": form.found.format and say(form.found.format),
        "remarks": [say(remark) for remark in form.remarks],
        "setup": form.setup,
        "fields": fields_of(form.setup),
        "written": {name: write_deal(form.setup, name) for name in WRITERS},
        "frame": {"action": "", **picture(RULES, form.position, secrets=True)},
    }


@require_POST
def solve(request: HttpRequest) -> HttpResponseBase:
    cleaned(form := _charged(request, request.POST))
    start = form.position
    job = POOL.submit(
        lambda budget: RULES.solver().solve(start, budget),
        kind=RULES.kind,
        seconds=limits.SOLVE_SECONDS,
        owner=visitor.solver_owner(request),
    )

    def conclude(answer: Answer) -> Json:
        return {
            "verdict": answer.verdict,
            "moves": answer.moves,
            "reason": _reason(answer),
            "frames": line_frames(RULES, start, answer.moves, secrets=True),
        }

    return stream_job(job, lambda: {"done": 1 - job.budget.left() / limits.SOLVE_SECONDS}, conclude)


def _reason(answer: Answer) -> str:
    if answer.verdict is Verdict.IMPOSSIBLE:
        return gettext("No line of play wins it, even with every card known.")
    if answer.verdict is Verdict.UNKNOWN:
        return gettext("The time ran out.")
    return ngettext(
        "With every card known, the solver won it in %(count)s move.",
        "With every card known, the solver won it in %(count)s moves.",
        len(answer.moves),
    ) % {"count": len(answer.moves)}


def _charged(request: HttpRequest, fields: QueryDict) -> DealForm:
    limits.DEALS_READ.spend(visitor.address(request))
    return DealForm(fields)
