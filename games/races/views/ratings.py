"""The leaderboard of race ratings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import policy
from games.races.forms import RatingsFilter
from games.races.selectors import ratings
from games.web import visitor
from games.web.clubs import narrowing
from games.web.forms import cleaned


@require_safe
@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    chosen = cleaned(form := RatingsFilter(request.GET))
    variant, player = form.variant, visitor.player(request)
    listed = ratings.ranked(variant, (narrowed := narrowing(request)).players)
    start = (chosen["page"] - 1) * ratings.PAGE_SIZE
    rows = list(enumerate(listed[start : start + ratings.PAGE_SIZE + 1], start + 1))
    own = player.ratings.filter(kind=variant.kind, mode=variant.id).first() if player else None
    is_listed = own and not ratings.is_provisional(own.races) and policy.is_public(own.player)
    context = {
        "variant": variant,
        "narrowing": narrowed,
        "variants": form.served(),
        "rows": rows[: ratings.PAGE_SIZE],
        "number": chosen["page"],
        "has_next": len(rows) > ratings.PAGE_SIZE,
        "own": own,
        "own_rank": ratings.rank_of(own, variant, narrowed.players) if own and is_listed else None,
    }
    return render(request, "races/ratings.html", context)
