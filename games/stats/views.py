from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import policy
from games.kinds import KINDS, leaderboards
from games.kinds.ranking import Period
from games.models import Origin
from games.stats.forms import LeaderboardFilter
from games.stats.selectors.leaderboards import page_of
from games.web import visitor
from games.web.clubs import narrowing
from games.web.forms import cleaned


@require_safe
@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    chosen = cleaned(form := LeaderboardFilter(request.GET))
    kind = KINDS[form.variant.kind]
    variant = form.named if kind.measures else form.variant
    measures = {measure.id: measure for measure in (variant or kind).measures}
    measure = measures.get(chosen["board"]) or next(iter(measures.values()))
    shown = leaderboards.leaderboard(
        kind.id,
        variant,
        measure,
        period=Period(chosen["period"]),
        day=policy.today(),
        with_assisted=chosen["games"] == "all",
        origin=chosen["deal"] if variant and variant.has_winnable_deals else Origin.RANDOM,
    )
    whole: list[tuple[str, object]] = [("", gettext("All"))] if kind.measures else []
    context = {
        "chosen": chosen,
        "narrowing": (narrowed := narrowing(request)),
        "declared": kind,
        "variant": variant,
        "measure": measure,
        "columns": [c for c in measure.columns if c != "score" or (variant and variant.has_score)],
        "standings": page_of(
            shown, page=chosen["page"], viewer=visitor.player(request), among=narrowed.players
        ),
        "variants": whole + [(each.id, each.name) for each in kind.variants if each.measures],
        "measures": [(each.id, each.name) for each in measures.values()],
        "periods": Period.choices,
        "scopes": [("unassisted", gettext("Unassisted")), ("all", gettext("All games"))],
        "origins": [("random", gettext("Random deals")), ("winnable", gettext("Winnable deals"))],
    }
    return render(request, "stats/leaderboard.html", context)
