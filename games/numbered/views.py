"""A numbered deal's page, and the list of numbers. Neither stores a number."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.registry import GAMES
from games import policy
from games.deals import numbers
from games.kinds import KINDS
from games.kinds.leaderboards import number_leaderboard
from games.models import Game, Status
from games.numbered import selectors
from games.numbered.forms import NumberFilter
from games.stats.selectors.leaderboards import page_of
from games.web import scouting, visitor
from games.web.clubs import narrowing
from games.web.forms import cleaned


@require_safe
@never_cache
def deal(request: HttpRequest, kind: str, number: int) -> HttpResponse:
    declared, player, rules = KINDS[kind], visitor.player(request), GAMES[kind]
    if number not in declared.numbers:
        raise Http404
    chosen = cleaned(form := NumberFilter(declared, request.GET))
    variant = form.variant
    shown = numbers.deal_of(variant, number)
    numbers.survey(shown, visitor.solver_owner(request))
    tries = policy.tries_at(shown, player).defer("snapshot") if player else Game.objects.none()
    playing = tries.filter(finished_at=None).first()
    ended = tries.filter(deal__number=number, finished_at__isnull=False).order_by("moves")
    is_known = tries.exists() or scouting.has_seen(request, shown.setup)
    board = number_leaderboard(variant, number, with_assisted=chosen["games"] == "all")
    context = _about(form) | {
        "deal": shown,
        "board": {"view": rules.view(rules.start(shown.setup))},
        "playing": playing,
        "best": ended.filter(status=Status.WON).first() or ended.first(),
        "may_rank": not playing.is_practice if playing else not is_known,
        "next": selectors.next_number(player, variant, after=number),
        "chosen": chosen,
        "narrowing": (narrowed := narrowing(request)),
        "scopes": [("unassisted", gettext("Unassisted")), ("all", gettext("All games"))],
        "standings": page_of(board, page=chosen["page"], viewer=player, among=narrowed.players),
        "columns": board.measure.columns,
    }
    return render(request, "numbered/deal.html", context)


@require_safe
@never_cache
def index(request: HttpRequest, kind: str) -> HttpResponse:
    declared, player = KINDS[kind], visitor.player(request)
    if not declared.numbers:
        raise Http404
    chosen = cleaned(form := NumberFilter(declared, request.GET))
    variant = form.variant
    if chosen["number"]:
        return redirect(selectors.url_of(variant, chosen["number"]))
    upcoming = selectors.next_number(player, variant)
    place = declared.numbers.index(chosen["from"] or upcoming or declared.numbers[-1])
    first = declared.numbers[place - place % selectors.NUMBERS_A_PAGE]
    shown = selectors.page_from(variant, first)
    marks = selectors.marks(player, variant, shown)
    context = _about(form) | {
        "numbers": [(each, selectors.url_of(variant, each), marks.get(each)) for each in shown],
        "solved": selectors.count_solved(player, variant),
        "next": upcoming,
        "earlier": first - 1 if first - 1 in declared.numbers else None,
        "later": shown.stop if shown.stop in declared.numbers else None,
    }
    return render(request, "numbered/index.html", context)


def _about(form: NumberFilter) -> dict[str, Any]:
    variant = form.variant
    declared = KINDS[variant.kind]
    variants = [(each.id, each.name) for each in declared.variants]
    return {"kind": declared.id, "declared": declared, "variant": variant, "variants": variants}
