"""The deal of the day: today's attempt, a calendar, and each day's board."""

from calendar import Calendar
from datetime import date, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import policy
from games.daily import selectors as dailies
from games.daily.forms import DailyFilter
from games.history.games import in_progress
from games.kinds import KINDS
from games.kinds.leaderboards import daily_leaderboard
from games.preferences.new_games import nearest_to_last
from games.stats.selectors.leaderboards import page_of
from games.stats.selectors.streaks import Dailies
from games.web import visitor
from games.web.clubs import narrowing
from games.web.forms import cleaned


@require_safe
@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    chosen, player = cleaned(form := DailyFilter(request.GET)), visitor.player(request)
    today, first = policy.today(), dailies.first_day()
    day: date = chosen["day"] or today
    month = Dailies(player).month_of(day)
    earlier, later = month.first - timedelta(1), month.first + timedelta(month.length)
    tried = dailies.attempts(player, day)
    begun = [each for mode in tried for each in form.offered if each.id == mode]
    variant = form.named or (begun[-1] if begun else nearest_to_last(request, form.offered))
    attempt = tried.get(variant.id)
    dates = Calendar().monthdatescalendar(day.year, day.month)
    weeks = [
        [
            {"day": cell, "is_open": first <= cell <= today, "is_won": cell.day in month.won}
            if cell.month == day.month
            else None
            for cell in week
        ]
        for week in dates
    ]
    context = {
        "variant": variant,
        "narrowing": (narrowed := narrowing(request)),
        "variants": form.served(),
        "declared": KINDS[variant.kind],
        "day": day,
        "level": dailies.levels_of_deals(day).get(variant.id),
        "today": today,
        "seconds_left": (policy.end_of(today) - timezone.now()).total_seconds(),
        "attempt": attempt,
        "place": attempt and dailies.place_of(attempt),
        "in_progress": [game for game in in_progress(player) if game.deal.day and game != attempt],
        "month": month,
        "weeks": weeks,
        "weekdays": dates[0],
        "earlier": earlier if earlier >= first else None,
        "later": later if later <= today else None,
        "columns": (board := daily_leaderboard(variant, day)).measure.columns,
        "standings": page_of(board, page=chosen["page"], viewer=player, among=narrowed.players),
    }
    return render(request, "daily/page.html", context)
