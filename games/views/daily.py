"""The deal of the day: today's attempt, a calendar, and each day's board."""

from calendar import Calendar
from datetime import date, timedelta

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import policy
from games.forms.base import cleaned
from games.forms.filters import DailyFilter
from games.kinds.klondike import daily_board, mode_of
from games.selectors import daily as dailies
from games.selectors.games import in_progress
from games.selectors.leaderboards import standings
from games.views import visitor
from games.views.chosen import chosen_preferences


@require_safe
@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    chosen, player = cleaned(DailyFilter(request.GET)), visitor.player(request)
    today, first = policy.today(), dailies.first_day()
    day: date = chosen["day"] or today
    if not first <= day <= today:
        raise BadRequest(gettext("Daily deals run from %(first)s to today.") % {"first": first})
    draw = chosen["draw"] or chosen_preferences(request).get("draw", "1")
    mode = mode_of(int(draw))
    attempts = dailies.attempts(player, mode)
    attempt = attempts.get(day)
    month = day.replace(day=1)
    earlier, later = month - timedelta(1), (month + timedelta(31)).replace(day=1)
    dates = Calendar().monthdatescalendar(day.year, day.month)
    weeks = [
        [
            {"day": cell, "is_open": first <= cell <= today, "attempt": attempts.get(cell)}
            if cell.month == day.month
            else None
            for cell in week
        ]
        for week in dates
    ]
    context = {
        "draw": draw,
        "day": day,
        "today": today,
        "seconds_left": (policy.end_of(today) - timezone.now()).total_seconds(),
        "attempt": attempt,
        "place": attempt and dailies.place_of(attempt),
        "in_progress": [game for game in in_progress(player) if game.deal.day and game != attempt],
        "month_wins": dailies.wins_by_month(attempts)[month],
        "month_days": dailies.days_in(month),
        "full_months": dailies.full_months(attempts),
        "streaks": dailies.streaks(attempts),
        "weeks": weeks,
        "weekdays": dates[0],
        "earlier": earlier if earlier >= first else None,
        "later": later if later <= today else None,
        "standings": standings(daily_board(mode, day), page=chosen["page"], viewer=player),
    }
    return render(request, "klondike/daily.html", context)
