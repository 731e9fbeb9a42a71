"""The solver page of every card game, for a deal that the visitor brings."""

from http import HTTPStatus
from typing import Any

from django.core.exceptions import BadRequest
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    JsonResponse,
    QueryDict,
)
from django.shortcuts import render
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_POST, require_safe

from engine.contract import Answer, Json, Rules, Verdict
from engine.registry import GAMES
from games import limits
from games.deals.forms import TOO_LARGE, DealForm
from games.deals.setups import fields_of, layout_of, written
from games.history.frames import line_frames, picture
from games.kinds import KINDS
from games.kinds.base import Kind
from games.refusals import Code, say
from games.solving import POOL
from games.web import scouting, visitor
from games.web.forms import VariantForm, cleaned
from games.web.streaming import stream_job


@require_safe
def solver(request: HttpRequest, kind: str) -> HttpResponse:
    """Shows the page. A shared address has its deal read here, so that a bad one is a 400."""
    declared = _with_solver(kind)
    reading = _reading(request, declared, request.GET) if "cards" in request.GET else None
    context = {
        "kind": kind,
        "declared": declared,
        "reading": reading,
        "layouts": {variant.id: layout_of(variant) for variant in declared.variants},
        "most_bytes": limits.DEAL_TEXT_BYTES,
        "most_kilobytes": limits.DEAL_TEXT_BYTES // 1000,
        "most_deals": limits.DEALS_IN_A_TEXT,
        "too_large": say(TOO_LARGE),
    }
    return render(request, "deals/solver.html", context, status=_status(reading))


@require_POST
def read(request: HttpRequest, kind: str) -> HttpResponse:
    reading = _reading(request, _with_solver(kind), request.POST)
    return JsonResponse(reading, status=_status(reading))


def _with_solver(id: str) -> Kind:
    kind = KINDS[id]
    if not (kind.own_deals and kind.has_solver):
        raise Http404
    return kind


def _status(reading: Json | None) -> HTTPStatus:
    return HTTPStatus.BAD_REQUEST if reading and "error" in reading else HTTPStatus.OK


def _reading(request: HttpRequest, kind: Kind, fields: QueryDict) -> Json:
    form = None
    try:
        cleaned(form := _charged(request, kind, fields))
    except BadRequest as error:
        return {"error": str(error), "code": Code.MALFORMED, "count": form.count if form else 0}
    texts = written(kind, form.setup)
    return {
        "count": form.count,
        "format": form.found.format and say(form.found.format),
        "remarks": [say(remark) for remark in form.remarks],
        "setup": form.setup,
        "fields": fields_of(form.variant, form.setup),
        "written": texts,
        "text": next(iter(texts.values())),
        "frame": {"action": "", **picture(GAMES[kind.id], form.position, secrets=True)},
    }


@require_POST
def solve(request: HttpRequest, kind: str) -> HttpResponseBase:
    cleaned(form := _charged(request, _with_solver(kind), request.POST))
    if form.kind.numbers:
        scouting.admit(request, form.setup)
    rules, start = GAMES[kind], form.position
    if rules.won(start) and form.setup.get("moves"):
        return JsonResponse({"result": _given_win(rules, form.setup)})
    job = POOL.submit(
        lambda budget: rules.solver().solve(start, budget),
        kind=kind,
        seconds=limits.SOLVE_SECONDS,
        owner=visitor.solver_owner(request),
    )

    def conclude(answer: Answer) -> Json:
        return {
            "verdict": answer.verdict,
            "moves": answer.moves,
            "reason": _reason(answer),
            "frames": line_frames(rules, start, answer.moves, secrets=True),
            "written": written(form.kind, form.setup, answer.moves),
        }

    return stream_job(job, lambda: {"done": 1 - job.budget.left() / limits.SOLVE_SECONDS}, conclude)


def _given_win(rules: Rules[Any], setup: Json) -> Json:
    """The answer for a deal that came with its solution, which is played from its `start`."""
    start, moves = rules.set_up(setup), setup["moves"]
    reason = ngettext(
        "The solution that you gave wins it in %(count)s move.",
        "The solution that you gave wins it in %(count)s moves.",
        len(moves),
    )
    return {
        "verdict": Verdict.SOLVABLE,
        "moves": [],
        "reason": reason % {"count": len(moves)},
        "start": {"action": "", **picture(rules, start, secrets=True)},
        "frames": line_frames(rules, start, moves, secrets=True),
    }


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


def _charged(request: HttpRequest, kind: Kind, fields: QueryDict) -> DealForm:
    """The form for these fields, at the cost of one reading from the visitor's allowance."""
    limits.DEALS_READ.spend(visitor.address(request))
    cleaned(chooser := VariantForm(fields.dict() | {"kind": kind.id}))
    return DealForm(chooser.variant, fields)
