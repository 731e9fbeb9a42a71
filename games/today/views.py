"""`/today/`: the day's deals, three training positions, and whatever else waits."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import policy
from games.daily import selectors as dailies
from games.history.games import unfinished
from games.kinds import KINDS, daily_variants
from games.models import Origin
from games.stats.selectors.streaks import Dailies
from games.today import selectors
from games.web import visitor


@require_safe
@never_cache
def today(request: HttpRequest) -> HttpResponse:
    player, day = visitor.player(request), policy.today()
    attempts, levels = dailies.attempts(player, day), dailies.levels_of_deals(day)
    done, left = selectors.training_today(player)
    context = {
        "player": player,
        "day": day,
        "seconds_left": (policy.end_of(day) - timezone.now()).total_seconds(),
        "deals": [
            {
                "variant": variant,
                "kind": KINDS[variant.kind],
                "level": levels.get(variant.id),
                "attempt": attempts.get(variant.id),
            }
            for variant in daily_variants()
        ],
        "month": Dailies(player).month_of(day),
        "waiting": selectors.waiting_for(player),
        "trained": done,
        "to_train": left,
        "training": player and unfinished(player).filter(origin=Origin.TRAINING).first(),
    }
    return render(request, "today/page.html", context)
